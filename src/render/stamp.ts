import type { Clip } from "../encode/format.js";
import { CANVAS_VERSION, VERSION } from "../package.js";
import { canonicalJson, type Recipe } from "./recipe.js";

/** What, beside the recipe, decides an output's bytes. */
export interface Maker {
  motionsim: string;
  /** Operating system and CPU family, as in `linux-x64`. */
  platform: string;
  canvas: string;
  ffmpeg?: string;
}

/** What each output carries, so that it can be made again. */
export interface Stamp extends Maker {
  recipe: Recipe;
  /** Which frame of a looped PNG sequence this file is. Any other PNG's recipe is that of its one frame. */
  frame?: number;
}

export const thisMaker = (ffmpeg?: string): Maker => ({
  motionsim: VERSION,
  platform: `${process.platform}-${process.arch}`,
  canvas: CANVAS_VERSION,
  ...(ffmpeg && { ffmpeg }),
});

function stampOf(recipe: Recipe, maker: Maker, frame?: number): Stamp {
  if (frame === undefined) return { ...maker, recipe };
  if (recipe.loop) return { ...maker, recipe, frame };
  // So a frame's file is the same in any range, and the same as its still.
  return {
    ...maker,
    recipe: { ...recipe, start: frame, frames: 1, encoding: { ...recipe.encoding, format: "still" } },
  };
}

const toAscii = (json: string) =>
  json.replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A recipe as encoders see it. */
export function clipOf(recipe: Recipe, maker = thisMaker()): Clip {
  const { width, height, fps, start, frames, transparent, encoding } = recipe;
  const stamp = (frame?: number) => toAscii(canonicalJson(stampOf(recipe, maker, frame)));
  return { width, height, fps, start, frames, transparent, encoding, stamp };
}
