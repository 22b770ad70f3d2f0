import { checkScript } from "./check-script.js";
import { outlineScene, sceneSettings } from "./outline.js";

/** What a worker must offer for a scene to be loaded, and its options resolved, on it. */
export const loadTasks = { outlineScene, sceneSettings, checkScript };
