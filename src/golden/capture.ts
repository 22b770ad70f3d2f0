import { toRgba } from "../raster/pixels.js";
import { openFilm } from "../render/film.js";
import { type Recipe, type Shot, shotOf } from "../render/recipe.js";
import type { SceneSource } from "../render/scene-source.js";
import { clipOf, thisMaker } from "../render/stamp.js";
import { requireObservable } from "../render/trace.js";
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
  const { reel } = await openFilm(source, recipe, timeLimit);
  for (const frame of frames) {
    const pixels = await reel.draw(frame);
    if (frame === frames[0]) requireObservable(reel.simulation);
    const { width, height } = pixels;
    yield { width, height, data: toRgba(pixels), frame, hash: reel.simulation.hash(), recipe };
  }
}

/** What decides this one frame. */
export const shotOfCapture = ({ recipe, frame }: Capture): Shot =>
  shotOf(recipe.loop ? recipe : { ...recipe, start: frame, frames: 1 });

/** A frame's PNG as a golden. Its stamp says so, since `reproduce` has to compress it the same way. */
export function goldenPng({ recipe, frame, ...image }: Omit<Capture, "hash">): Buffer {
  const maker = { ...thisMaker(), golden: true };
  return encodeSmallPng(image, clipOf(recipe, maker).stamp(frame));
}

/** A frame's PNG, and its record for the manifest. */
export function recordCapture(name: string, capture: Capture): { png: Buffer; golden: Golden } {
  const png = goldenPng(capture);
  const hashes = { stateHash: capture.hash, pixelHash: hashImage(capture), fileHash: hashBytes(png) };
  return {
    png,
    golden: { name, frame: capture.frame, ...hashes, ...thisRasterizer(), recipe: shotOfCapture(capture) },
  };
}
