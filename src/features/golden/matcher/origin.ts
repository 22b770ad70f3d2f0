import type { Recipe } from "../../../render/recipe/recipe.js";
import type { SceneSource } from "../../../scene/source.js";

/** What it takes to run a frame's scene again. */
export interface Origin {
  source: SceneSource;
  timeLimit?: number;
}

/**
 * By the `recipe` of the frames that `still` and `frames` return. A golden assertion runs the scene again to learn
 * more than a frame holds, which spares all other callers that work.
 */
export const origins = new WeakMap<Recipe, Origin>();
