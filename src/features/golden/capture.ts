import { toRgba } from "../../raster/pixels.js";
import { recordAllDrawing } from "../../raster/record/record.js";
import { FrameRenderer } from "../../render/frames/frame-renderer.js";
import { type FrameSpec, type Recipe, specOf } from "../../render/recipe/recipe.js";
import { encoderSettingsOf, thisToolchain } from "../../render/recipe/stamp.js";
import { assetsOf } from "../../scene/assets.js";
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

export interface CaptureOptions {
  /** Whether to follow the drawing calls, which slows the drawing. */
  withCalls: boolean;
  /**
   * Whether an update has run this very code with these settings. The slow searches for hidden state have then found
   * none, and are left out, along with what the scene logs.
   */
  isKnown?: boolean;
}

/** Draws `frames`, which are in order, from one simulation. */
export async function* captureFrames(
  { source, recipe, timeLimit }: Run & { recipe: Recipe },
  frames: number[],
  { withCalls, isKnown }: CaptureOptions,
): AsyncGenerator<LiveCapture> {
  recordAllDrawing(withCalls);
  try {
    const renderer = new FrameRenderer(source, recipe, assetsOf(source), { timeLimit, isSilent: isKnown });
    const log = withCalls && !recipe.loop ? new CallLog(source, recipe.fps) : undefined;
    renderer.onPaint = log?.add;
    for (const frame of frames) {
      // Frames past the recipe's last one hold it.
      const index = Math.min(frame - recipe.start, recipe.frames - 1);
      const pixels = await renderer.draw(recipe.loop ? renderer.timeline.position(index) : recipe.start + index);
      const { simulation } = renderer;
      if (frame === frames[0] && !isKnown) requireObservable(simulation);
      const image = { width: pixels.width, height: pixels.height, data: toRgba(pixels) };
      const live = { tick: simulation.tick, state: () => stateTree(simulation.observe()), calls: log?.take() };
      yield { ...image, frame, hash: simulation.hash(), recipe, ...live };
    }
  } finally {
    recordAllDrawing(false);
  }
}

/** What decides this one frame. */
export const specOfCapture = ({ recipe, frame }: Pick<Capture, "recipe" | "frame">): FrameSpec =>
  specOf(recipe.loop ? recipe : { ...recipe, start: frame, frames: 1 });

/** A frame's PNG as a golden. Its stamp says so, since `reproduce` has to compress it the same way. */
export function goldenPng({ recipe, frame, ...image }: Omit<Capture, "hash">): Buffer {
  const toolchain = { ...thisToolchain(), golden: true };
  return encodeSmallPng(image, encoderSettingsOf(recipe, toolchain).stamp(frame));
}
