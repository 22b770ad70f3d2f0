import { toRgba } from "../../raster/pixels.js";
import { recordAllDrawing } from "../../raster/record/record.js";
import { openSequence } from "../../render/frames/frame-sequence.js";
import { type FrameSpec, type Recipe, specOf } from "../../render/recipe/recipe.js";
import { encoderSettingsOf, thisToolchain } from "../../render/recipe/stamp.js";
import { requireObservable } from "../../sim/state/observable.js";
import { CallLog, type DrawingCalls } from "./diagnosis/drawing-calls.js";
import { stateTree, type Tree } from "./diagnosis/state-tree.js";
import type { Run } from "./diagnosis/steps.js";
import { encodeSmallPng, type Image } from "./image.js";

/** A frame that has been drawn. */
export interface Capture extends Image {
  frame: number;
  /** The state hash. */
  hash: string;
  /** Of this frame, or of a run of frames that holds it. */
  recipe: Recipe;
}

/** A frame whose simulation is still at it. */
export interface LiveCapture extends Capture {
  tick: number;
  state(): Tree;
  calls?: DrawingCalls;
}

/** Draws `frames`, which are in order, from one simulation. Following the calls slows the drawing, so it is a choice. */
export async function* captureFrames(
  { source, recipe, timeLimit }: Run & { recipe: Recipe },
  frames: number[],
  withCalls: boolean,
): AsyncGenerator<LiveCapture> {
  recordAllDrawing(withCalls);
  try {
    const { renderer, timeline } = await openSequence(source, recipe, timeLimit);
    const log = withCalls && !recipe.loop ? new CallLog(source, recipe.fps) : undefined;
    renderer.onPaint = log?.add;
    for (const frame of frames) {
      // Frames past the recipe's last one hold it.
      const index = Math.min(frame - recipe.start, recipe.frames - 1);
      const pixels = await renderer.draw(recipe.loop ? timeline.position(index) : recipe.start + index);
      const { simulation } = renderer;
      if (frame === frames[0]) requireObservable(simulation);
      const image = { width: pixels.width, height: pixels.height, data: toRgba(pixels) };
      const live = { tick: simulation.tick, state: () => stateTree(simulation.observe()), calls: log?.take() };
      yield { ...image, frame, hash: simulation.hash(), recipe, ...live };
    }
  } finally {
    recordAllDrawing(false);
  }
}

/** What decides this one frame. */
export const specOfCapture = ({ recipe, frame }: Capture): FrameSpec =>
  specOf(recipe.loop ? recipe : { ...recipe, start: frame, frames: 1 });

/** A frame's PNG as a golden. Its stamp says so, since `reproduce` has to compress it the same way. */
export function goldenPng({ recipe, frame, ...image }: Omit<Capture, "hash">): Buffer {
  const toolchain = { ...thisToolchain(), golden: true };
  return encodeSmallPng(image, encoderSettingsOf(recipe, toolchain).stamp(frame));
}
