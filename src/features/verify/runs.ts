import { crc32 } from "node:zlib";
import { bytesOf } from "../../base/bytes.js";
import { freeReadBacks } from "../../raster/read-back.js";
import type { FrameRenderer } from "../../render/frames/frame-renderer.js";
import { openSequence } from "../../render/frames/frame-sequence.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import { DrawError } from "../../scene/guard/draw-guard.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Simulation } from "../../sim/simulation.js";
import { copyState, findNaNs } from "../../sim/state/inspect.js";
import { requireObservable } from "../../sim/state/observable.js";
import { Timeline } from "../../sim/timeline.js";
import { type Fault, stateFault, stepBefore } from "./fault.js";

export interface RunTask {
  source: SceneSource;
  spec: FrameSpec;
  timeLimit?: number;
}

/** The run that the others have to match. */
export interface Reference {
  /** The state hash at each tick from 0. */
  states: string[];
  /** A checksum of each frame's pixels, from the first that is checked. */
  pixels: number[];
  notices: string[];
}

const tickOf = (spec: FrameSpec, frame: number, { settings }: Simulation) =>
  new Timeline(spec, settings).momentAt(frame).tick;
const snapshot = (simulation: Simulation) => copyState(simulation.observe());
const checksum = async (renderer: FrameRenderer, frame: number) => crc32(bytesOf((await renderer.draw(frame)).data));

/**
 * Steps two simulations side by side, without drawing. Side by side, because a scene that is not deterministic would
 * not come to the same states again if it were run once more to look at them.
 */
export async function runTwice({ source, spec, timeLimit }: RunTask): Promise<{ fault?: Fault; notices: string[] }> {
  const [first, second] = [0, 1].map(() => startSimulation(source, spec, { timeLimit, beforeWarmup: true }));
  requireObservable(first);
  const [firstTick, lastTick] = [first.tick, tickOf(spec, spec.start + spec.frames - 1, first)];
  // A NaN that is there from the start may be meant, as in cannon-es's static planes. One that appears is not.
  const firstNaNs = new Set(Array.from(findNaNs(first.observe()), ({ path }) => path));
  const { notices } = first;
  for (let tick = firstTick; tick <= lastTick; tick++) {
    first.advanceTo(tick);
    second.advanceTo(tick);
    if (first.settings.persist) await freeReadBacks();
    const when = { tick, step: tick === firstTick ? null : tick - 1 };
    if (first.hash() !== second.hash())
      return { notices, fault: { ...stateFault(snapshot(first), snapshot(second), tick), ...when } };
    for (const { path } of findNaNs(first.observe()))
      if (!firstNaNs.has(path)) return { notices, fault: { kind: "nan", path, ...when } };
  }
  return { notices };
}

/** Draws every frame in order, beside a simulation that is never drawn. */
export async function runDrawn({ source, spec, timeLimit }: RunTask): Promise<Reference & { fault?: Fault }> {
  const undrawn = startSimulation(source, spec, { timeLimit });
  const { renderer } = await openSequence(source, spec, timeLimit);
  const reference: Reference = { states: [], pixels: [], notices: renderer.simulation.notices };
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
      if (!(error instanceof DrawError)) throw error;
      const tick = renderer.simulation.tick;
      const found = (tick === undrawn.tick && compare()) || { tick, step: stepBefore(tick), path: error.path };
      return { ...reference, fault: { ...found, kind: "draw", frame } };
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
      if (renderer.simulation.settings.persist) await freeReadBacks();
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
