import type { FormatName } from "../encode/encoding.js";
import type { Recipe } from "./recipe/recipe.js";

// In a file of its own, so that the package's public types do not reach those of a bundled dependency.
export interface RenderResult {
  /** An absolute path, or "-" for stdout. */
  out: string;
  format: FormatName;
  /** Pixels, with any padding. */
  width: number;
  height: number;
  frames: number;
  fps: number;
  /** Seconds. */
  duration: number;
  bytes: number;
  recipe: Recipe;
  /** How many workers on this machine drew it. */
  workers?: number;
}
