import { serve } from "../../render/pool/serve.js";
import { outlineScene, sceneSettings } from "../../scene/outline.js";
import { checkEntry, recordEntry } from "./entry-tasks.js";

const tasks = { outlineScene, sceneSettings, checkEntry, recordEntry };
export type GoldenTasks = typeof tasks;

serve(tasks);
