import { canonicalJson } from "../../base/hashes.js";
import { CANVAS_VERSION, VERSION } from "../../base/package.js";
import type { EncoderSettings, Part } from "../../encode/format.js";
import { FORMATS } from "../../encode/formats.js";
import type { Chunk } from "./chunks.js";
import type { Recipe } from "./recipe.js";

/** What, beside the recipe, decides an output's bytes. */
export interface Toolchain {
  motionsim: string;
  /** Operating system and CPU family, as in `linux-x64`. */
  platform: string;
  canvas: string;
  ffmpeg?: string;
  /** The video encoder, where it is not the usual one. */
  encoder?: string;
}

/** What each output carries, so that it can be made again. */
export interface Stamp extends Toolchain {
  recipe: Recipe;
  /** Which frame of a PNG sequence with a loop or a hold this file is. Any other PNG's recipe is that of its one frame. */
  frame?: number;
}

export const thisToolchain = (): Toolchain => ({
  motionsim: VERSION,
  platform: `${process.platform}-${process.arch}`,
  canvas: CANVAS_VERSION,
});

function stampOf(recipe: Recipe, toolchain: Toolchain, frame?: number): Stamp {
  if (frame === undefined) return { ...toolchain, recipe };
  if (recipe.loop || recipe.hold) return { ...toolchain, recipe, frame };
  // So a frame's file is the same in any range, and the same as its still.
  return {
    ...toolchain,
    recipe: { ...recipe, start: frame, frames: 1, encoding: { ...recipe.encoding, format: "still" } },
  };
}

const toAscii = (json: string) =>
  json.replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** How many more times an encoder gets the last frame: a hold, in a format that cannot make a frame last longer. */
export const repeatsOf = ({ hold = 0, encoding }: Recipe): number => (FORMATS[encoding.format].delays ? 0 : hold);

/** A chunk as its encoder sees it. */
export const partOf = (recipe: Recipe, { first, count }: Chunk, folder: string): Part => ({
  folder,
  first,
  count: count + (first + count === recipe.frames ? repeatsOf(recipe) : 0),
});

/** A recipe as encoders see it. */
export function encoderSettingsOf(recipe: Recipe, toolchain = thisToolchain()): EncoderSettings {
  const { width, height, fps, start, transparent, encoding } = recipe;
  const repeats = repeatsOf(recipe);
  const [frames, hold] = [recipe.frames + repeats, (recipe.hold ?? 0) - repeats];
  const stamp = (frame?: number) => toAscii(canonicalJson(stampOf(recipe, toolchain, frame)));
  return { width, height, fps, start, frames, hold, transparent, encoding, encoder: toolchain.encoder, stamp };
}
