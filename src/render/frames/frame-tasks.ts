import { fingerprint } from "../../base/hashes.js";
import { encodePng } from "../../encode/png/files.js";
import { toRgba } from "../../raster/pixels.js";
import { advance } from "../../scene/advance.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Simulation } from "../../sim/simulation.js";
import { copyState } from "../../sim/state/inspect.js";
import { requireObservable } from "../../sim/state/observable.js";
import { Timeline } from "../../sim/timeline.js";
import { type FrameSpec, type Recipe, specOf } from "../recipe/recipe.js";
import { encoderSettingsOf } from "../recipe/stamp.js";
import type { Frame } from "./frame.js";
import { type FrameSequence, openSequence, type SequenceFrame } from "./frame-sequence.js";

/** Frames from index `from` up to, not including, `to`. A task does as many as fit in one reply. */
interface Task {
  source: SceneSource;
  from: number;
  to: number;
  timeLimit?: number;
}

/** A frame as it leaves the worker, with its PNG file if that was asked for. */
export type DrawnFrame = Omit<Frame, "recipe"> & { png?: Uint8Array };

const REPLY_MS = 50;
const REPLY_BYTES = 16 * 2 ** 20;

/** The sequence that this thread drew last, and how far it got. */
let drawing:
  | { key: string; sequence: FrameSequence; rest: AsyncGenerator<SequenceFrame>; next: number; to: number }
  | undefined;

export async function drawFrames(task: Task & { recipe: Recipe; png?: boolean }): Promise<DrawnFrame[]> {
  const { source, recipe, from, to, timeLimit } = task;
  const key = fingerprint(recipe);
  if (drawing?.key !== key || drawing.next !== from || drawing.to !== to) {
    const sequence = drawing?.key === key ? drawing.sequence : await openSequence(source, specOf(recipe), timeLimit);
    drawing = { key, sequence, rest: sequence.frames(from, to), next: from, to };
  }
  const { width, height, transparent } = recipe;
  const deadline = performance.now() + REPLY_MS;
  const drawn: DrawnFrame[] = [];
  do {
    const { index, pixels, stateHash }: SequenceFrame = (await drawing.rest.next()).value;
    const frame = recipe.start + index;
    const png = task.png ? encodePng(pixels, transparent, encoderSettingsOf(recipe).stamp(frame)) : undefined;
    drawn.push({ width, height, data: toRgba(pixels) as Frame["data"], frame, hash: stateHash(), ...(png && { png }) });
  } while (++drawing.next < to && drawn.length * width * height * 4 < REPLY_BYTES && performance.now() < deadline);
  return drawn;
}

/** A thread steps one simulation in its life. */
let simulation: Simulation | undefined;

/** Returns the frame reached, and a snapshot of each frame from `copyFrom` on. */
export async function stepFrames({
  source,
  spec,
  from,
  to,
  copyFrom,
  timeLimit,
}: Task & { spec: FrameSpec; copyFrom: number }) {
  if (!simulation) {
    simulation = startSimulation(source, spec, { timeLimit });
    requireObservable(simulation);
  }
  const { scene, settings } = simulation;
  const timeline = new Timeline(spec, settings);
  const deadline = performance.now() + REPLY_MS;
  const snapshots = [];
  // Frames that nobody looks at go by in growing strides, since each call into the scene has a fixed cost.
  let [next, stride] = [from, 1];
  do {
    const index = next < copyFrom ? Math.min(next + stride - 1, copyFrom) : next;
    const frame = spec.start + index;
    const { tick } = timeline.momentAt(frame);
    await advance(simulation, tick);
    if (index >= copyFrom) {
      const state = copyState(simulation.state);
      const observed = scene.observe ? copyState(simulation.observe()) : state;
      snapshots.push({ frame, tick, hash: simulation.hash(), state, observed, params: spec.params });
    }
    [next, stride] = [index + 1, stride * 2];
  } while (next < to && performance.now() < deadline);
  return { next, snapshots };
}
