import type { Recipe } from "../recipe/recipe.js";

/** One drawn frame. */
export interface Frame {
  /** Pixels. */
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row, not premultiplied. It is the caller's to keep. */
  data: Uint8ClampedArray<ArrayBuffer>;
  /** The frame's number on the scene's timeline. */
  frame: number;
  /** The state hash, as `motionsim trace` prints it. */
  hash: string;
  /** Everything that decided the frames of this call. */
  recipe: Recipe;
}
