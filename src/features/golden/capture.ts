import { toRgba } from "../../raster/pixels.js";
import { openSequence } from "../../render/frames/frame-sequence.js";
import { type FrameSpec, type Recipe, specOf } from "../../render/recipe/recipe.js";
import { encoderSettingsOf, thisToolchain } from "../../render/recipe/stamp.js";
import type { SceneSource } from "../../scene/source.js";
import { requireObservable } from "../../sim/state/observable.js";
import { encodeSmallPng, hashBytes, hashImage, type Image } from "./image.js";
import type { Golden } from "./manifest.js";
import { thisRasterizer } from "./rasterizer.js";

/** A frame that has just been drawn. */
export interface Capture extends Image {
  frame: number;
  /** The state hash. */
  hash: string;
  /** Of this frame, or of a run of frames that holds it. */
  recipe: Recipe;
}

/** Draws `frames`, which are in order, from one simulation. */
export async function* captureFrames(
  source: SceneSource,
  recipe: Recipe,
  frames: number[],
  timeLimit?: number,
): AsyncGenerator<Capture> {
  const { renderer } = await openSequence(source, recipe, timeLimit);
  for (const frame of frames) {
    const pixels = await renderer.draw(frame);
    if (frame === frames[0]) requireObservable(renderer.simulation);
    const { width, height } = pixels;
    yield { width, height, data: toRgba(pixels), frame, hash: renderer.simulation.hash(), recipe };
  }
}

/** What decides this one frame. */
export const specOfCapture = ({ recipe, frame }: Capture): FrameSpec =>
  specOf(recipe.loop ? recipe : { ...recipe, start: frame, frames: 1 });

/** A frame's PNG as a golden. Its stamp says so, since `reproduce` has to compress it the same way. */
export function goldenPng({ recipe, frame, ...image }: Omit<Capture, "hash">): Buffer {
  const maker = { ...thisToolchain(), golden: true };
  return encodeSmallPng(image, encoderSettingsOf(recipe, maker).stamp(frame));
}

/** A frame's PNG, and its record for the manifest. */
export function recordCapture(name: string, capture: Capture): { png: Buffer; golden: Golden } {
  const png = goldenPng(capture);
  const hashes = { stateHash: capture.hash, pixelHash: hashImage(capture), fileHash: hashBytes(png) };
  return {
    png,
    golden: { name, frame: capture.frame, ...hashes, ...thisRasterizer(), recipe: specOfCapture(capture) },
  };
}
