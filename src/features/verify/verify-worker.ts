import { serve } from "../../render/pool/serve.js";
import { outlineScene, sceneSettings } from "../../scene/outline.js";
import { replay, runDrawn, runTwice, stateAt } from "./runs.js";

const tasks = { outlineScene, sceneSettings, replay, runDrawn, runTwice, stateAt };
export type VerifyTasks = typeof tasks;

serve(tasks);
