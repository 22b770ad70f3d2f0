import { crc32 } from "node:zlib";
import { bytesOf } from "../../base/bytes.js";
import { SceneError } from "../../base/errors.js";
import type { FrameRenderer } from "../../render/frames/frame-renderer.js";
import { openSequence } from "../../render/frames/frame-sequence.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Simulation } from "../../sim/simulation.js";
import { copyState, findNaN } from "../../sim/state/inspect.js";
import { requireObservable } from "../../sim/state/observable.js";
import { momentOf } from "../../sim/timeline.js";
import { type Fault, stateFault } from "./fault.js";

export interface RunTask {
  source: SceneSource;
  spec: FrameSpec;
  timeLimit?: number;
}

/** The run that the others have to match. */
export interface Reference {
  /** The state hash at each tick from 0. */
  states: string[];
  /** A checksum of each frame's pixels, from the shot's first. */
  pixels: number[];
}

const tickOf = ({ fps }: FrameSpec, frame: number, { settings }: Simulation) =>
  momentOf(frame, fps, settings.rate).tick;
const snapshot = (simulation: Simulation) => copyState(simulation.observe());
const checksum = async (renderer: FrameRenderer, frame: number) => crc32(bytesOf((await renderer.draw(frame)).data));

/**
 * Steps two simulations side by side, without drawing. Side by side, because a scene that is not deterministic would
 * not come to the same states again if it were run once more to look at them.
 */
export function runTwice({ source, spec, timeLimit }: RunTask): Fault | undefined {
  const [first, second] = [0, 1].map(() => startSimulation(source, spec, { timeLimit, beforeWarmup: true }));
  requireObservable(first);
  const [firstTick, lastTick] = [first.tick, tickOf(spec, spec.start + spec.frames - 1, first)];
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
export async function runDrawn({ source, spec, timeLimit }: RunTask): Promise<Reference & { fault?: Fault }> {
  const undrawn = startSimulation(source, spec, { timeLimit });
  const { renderer } = await openSequence(source, spec, timeLimit);
  const reference: Reference = { states: [], pixels: [] };
  const compare = () =>
    undrawn.hash() === renderer.simulation.hash()
      ? undefined
      : stateFault(snapshot(undrawn), snapshot(renderer.simulation), undrawn.tick);
  for (let frame = spec.start; frame < spec.start + spec.frames; frame++) {
    for (let tick = reference.states.length; tick <= tickOf(spec, frame, undrawn); tick++) {
      undrawn.advanceTo(tick);
      renderer.simulation.advanceTo(tick);
      reference.states.push(undrawn.hash());
      if (reference.states[tick] !== renderer.simulation.hash()) return { ...reference, fault: compare() };
    }
    try {
      reference.pixels.push(await checksum(renderer, frame));
    } catch (error) {
      // Every render stops when draw changes the state. Here the undrawn twin shows both values.
      const fault = error instanceof SceneError && renderer.simulation.tick === undrawn.tick && compare();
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
  const { source, spec, timeLimit, states, pixels } = task;
  const { renderer } = await openSequence(source, spec, timeLimit);
  let tick = 0;
  for (const frame of task.frames) {
    for (; tick <= tickOf(spec, frame, renderer.simulation); tick++) {
      renderer.simulation.advanceTo(tick);
      if (renderer.simulation.hash() !== states[tick]) return { tick, state: snapshot(renderer.simulation) };
    }
    if ((await checksum(renderer, frame)) !== pixels[frame - spec.start]) return { tick: tick - 1, frame };
  }
  return undefined;
}

/** A copy of the state at a tick, from a run that is never drawn. */
export function stateAt({ source, spec, timeLimit, tick }: RunTask & { tick: number }): unknown {
  const simulation = startSimulation(source, spec, { timeLimit });
  simulation.advanceTo(tick);
  return snapshot(simulation);
}
