import { compileScene } from "../scene/load.js";
import { outlineScene, type SceneOutline, sceneSettings } from "../scene/outline.js";
import type { Params } from "../sim/params.js";
import type { Settings } from "../sim/settings.js";

export interface LoadedScene extends SceneOutline {
  settings(params: Params): Settings;
}

/** Loads a built-in scene by name, or a user's by its path from `folder`. This runs the scene's top-level code. */
export async function loadScene(scene: string, folder = ".", timeLimit?: number): Promise<LoadedScene> {
  const outline = outlineScene({ source: await compileScene(scene, folder), timeLimit });
  const { source } = outline;
  return {
    ...outline,
    settings: (params) => sceneSettings({ source, timeLimit, conditions: { params, seed: "1", input: null } }),
  };
}
