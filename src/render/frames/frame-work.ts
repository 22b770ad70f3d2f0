import type { SceneSource } from "../../scene/source.js";
import type { Recipe } from "../recipe/recipe.js";

/** Outputs that show the same frames, and how their scene is run. */
export interface FrameWork {
  source: SceneSource;
  outputs: { recipe: Recipe }[];
  timeLimit?: number;
  /** Whether a CRC-32 of every frame is wanted. */
  checksums?: boolean;
}
