import { crc32 } from "node:zlib";
import { openFilm } from "../render/film.js";
import type { Shot } from "../render/recipe.js";
import type { Reel } from "../render/reel.js";
import { programOf } from "../render/scene-program.js";
import type { SceneSource } from "../render/scene-source.js";
import { requireObservable } from "../render/trace.js";
import { SceneError } from "../sim/errors.js";
import { Simulation } from "../sim/simulation.js";
import { copyState, findNaN } from "../sim/state-inspect.js";
import { bytesOf } from "../sim/state-view.js";
import { momentOf } from "../sim/timeline.js";
import { type Fault, stateFault } from "./verify-fault.js";

export interface RunTask {
  source: SceneSource;
  shot: Shot;
  timeLimit?: number;
}

/** The run that the others have to match. */
export interface Reference {
  /** The state hash at each tick from 0. */
  states: string[];
  /** A checksum of each frame's pixels, from the shot's first. */
  pixels: number[];
}

/** A simulation that stops after `init`, so that its warm-up can be watched step by step. */
class ColdSimulation extends Simulation {
  // A field is set only once the parent's constructor, which would run the warm-up, has returned.
  private readonly isBuilt: boolean = true;

  override advanceTo(tick: number): void {
    if (this.isBuilt) super.advanceTo(tick);
  }
}

const tickOf = ({ fps }: Shot, frame: number, { settings }: Simulation) => momentOf(frame, fps, settings.rate).tick;
const snapshot = (simulation: Simulation) => copyState(simulation.observe());
const checksum = async (reel: Reel, frame: number) => crc32(bytesOf((await reel.draw(frame)).data));

/**
 * Steps two simulations side by side, without drawing. Side by side, because a scene that is not deterministic would
 * not come to the same states again if it were run once more to look at them.
 */
export function runTwice({ source, shot, timeLimit }: RunTask): Fault | undefined {
  const [first, second] = [0, 1].map(() => new ColdSimulation(programOf(source), shot, { timeLimit }));
  requireObservable(first);
  const [firstTick, lastTick] = [first.tick, tickOf(shot, shot.start + shot.frames - 1, first)];
  for (let tick = firstTick; tick <= lastTick; tick++) {
    first.advanceTo(tick);
    second.advanceTo(tick);
    const when = { tick, step: tick === firstTick ? null : tick - 1 };
    if (first.hash() !== second.hash()) return { ...stateFault(snapshot(first), snapshot(second), tick), ...when };
    const path = findNaN(first.observe());
    if (path) return { kind: "nan", path, ...when };
  }
  return undefined;
}

/** Draws every frame in order, beside a simulation that is never drawn. */
export async function runDrawn({ source, shot, timeLimit }: RunTask): Promise<Reference & { fault?: Fault }> {
  const undrawn = new Simulation(programOf(source), shot, { timeLimit });
  const { reel } = await openFilm(source, shot, timeLimit);
  const reference: Reference = { states: [], pixels: [] };
  const compare = () =>
    undrawn.hash() === reel.simulation.hash()
      ? undefined
      : stateFault(snapshot(undrawn), snapshot(reel.simulation), undrawn.tick);
  for (let frame = shot.start; frame < shot.start + shot.frames; frame++) {
    for (let tick = reference.states.length; tick <= tickOf(shot, frame, undrawn); tick++) {
      undrawn.advanceTo(tick);
      reel.simulation.advanceTo(tick);
      reference.states.push(undrawn.hash());
      if (reference.states[tick] !== reel.simulation.hash()) return { ...reference, fault: compare() };
    }
    try {
      reference.pixels.push(await checksum(reel, frame));
    } catch (error) {
      // Every render stops when draw changes the state. Here the undrawn twin shows both values.
      const fault = error instanceof SceneError && reel.simulation.tick === undrawn.tick && compare();
      if (!fault) throw error;
      return { ...reference, fault: { ...fault, kind: "draw", frame } };
    }
  }
  return reference;
}

/** Where a run first left the reference: in the pixels of a frame, or in the state at a tick. */
export type Departure = { tick: number } & ({ frame: number } | { state: unknown });

/** Draws only `frames`, which are in order, from a new simulation, as a worker does with its share of a render. */
export async function replay(task: RunTask & Reference & { frames: number[] }): Promise<Departure | undefined> {
  const { source, shot, timeLimit, states, pixels } = task;
  const { reel } = await openFilm(source, shot, timeLimit);
  let tick = 0;
  for (const frame of task.frames) {
    for (; tick <= tickOf(shot, frame, reel.simulation); tick++) {
      reel.simulation.advanceTo(tick);
      if (reel.simulation.hash() !== states[tick]) return { tick, state: snapshot(reel.simulation) };
    }
    if ((await checksum(reel, frame)) !== pixels[frame - shot.start]) return { tick: tick - 1, frame };
  }
  return undefined;
}

/** A copy of the state at a tick, from a run that is never drawn. */
export function stateAt({ source, shot, timeLimit, tick }: RunTask & { tick: number }): unknown {
  const simulation = new Simulation(programOf(source), shot, { timeLimit });
  simulation.advanceTo(tick);
  return snapshot(simulation);
}
