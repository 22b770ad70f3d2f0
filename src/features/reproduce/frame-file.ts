import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isThorough, PngCompressor } from "../../encode/png/compressor.js";
import { encodePng, frameFileName } from "../../encode/png/files.js";
import { toRgba } from "../../raster/pixels.js";
import { openSequence } from "../../render/frames/frame-sequence.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import { encoderSettingsOf } from "../../render/recipe/stamp.js";
import type { SceneSource } from "../../scene/source.js";
import { goldenPng } from "../golden/capture.js";

export interface FrameFileTask {
  source: SceneSource;
  recipe: Recipe;
  frame: number;
  /** Whether to compress it as a golden. */
  golden: boolean;
  folder: string;
  timeLimit?: number;
}

/** Writes one frame of a recipe, which may be a loop, as a PNG in `folder`, and returns its path. */
export async function drawFrameFile({
  source,
  recipe,
  frame,
  golden,
  folder,
  timeLimit,
}: FrameFileTask): Promise<string> {
  const path = join(folder, frameFileName(frame));
  const { transparent, encoding, start } = recipe;
  const sequence = await openSequence(source, recipe, timeLimit);
  for await (const { pixels } of sequence.frames(frame - start, frame - start + 1)) {
    const compressor = new PngCompressor(transparent, isThorough(encoding));
    const png = golden
      ? goldenPng({ ...pixels, data: toRgba(pixels), recipe, frame })
      : encodePng(pixels, transparent, encoderSettingsOf(recipe).stamp(frame), compressor);
    writeFileSync(path, png);
  }
  return path;
}
