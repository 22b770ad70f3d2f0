import { loadTasks } from "../scene/load-tasks.js";
import type { Outliner } from "./load-scene.js";

/** Runs a scene's top level on this thread: for code that is on a worker already. */
export const outlineHere: Outliner = {
  run: async (name, input) => loadTasks[name](input as never) as never,
};
