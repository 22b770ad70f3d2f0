import { canonicalJson } from "../base/hashes.js";
import type { RunContext } from "../base/run-context.js";
import type { ScriptTask } from "../scene/check-script.js";
import { compileScene } from "../scene/load.js";
import type { loadTasks } from "../scene/load-tasks.js";
import type { SceneOutline } from "../scene/outline.js";
import type { Settings } from "../sim/settings.js";
import type { Conditions } from "../sim/simulation.js";
import type { Pool } from "./pool/pool.js";

/** Where a scene's top level is run: a pool whose workers offer these tasks. */
export type Outliner = Pick<Pool<typeof loadTasks>, "run">;

export interface LoadedScene extends SceneOutline {
  /** It can be asked for as long as the pool that loaded the scene is open. */
  settings(conditions: Pick<Conditions, "params" | "page">): Promise<Settings>;
  /** Refuses an input script that sets a parameter in vain. It needs the pool too. */
  checkScript(spec: ScriptTask["spec"]): Promise<void>;
}

export const isPage = ({ source }: LoadedScene): boolean => !!source.page;

/** Loads a built-in scene by name, or a user's by its path from `folder`. This runs its top-level code, on `pool`. */
export async function loadScene(
  scene: string,
  pool: Outliner,
  { timeLimit, signal }: RunContext = {},
  folder = ".",
): Promise<LoadedScene> {
  const outline = await pool.run("outlineScene", { source: await compileScene(scene, folder), timeLimit }, signal);
  const known = new Map<string, Promise<Settings>>();
  return {
    ...outline,
    settings({ params, page }) {
      const conditions = { params, page, seed: "1", input: null };
      const key = canonicalJson(conditions);
      const settings =
        known.get(key) ?? pool.run("sceneSettings", { source: outline.source, conditions, timeLimit }, signal);
      known.set(key, settings);
      return settings;
    },
    async checkScript(spec) {
      if (!spec.input?.some((event) => "set" in event)) return;
      await pool.run("checkScript", { source: outline.source, spec, timeLimit }, signal);
    },
  };
}
