import { serve } from "../../render/pool/serve.js";
import { loadTasks } from "../../scene/load-tasks.js";
import { replay, runDrawn, runTwice, stateAt } from "./runs.js";

const tasks = { ...loadTasks, replay, runDrawn, runTwice, stateAt };
export type VerifyTasks = typeof tasks;

serve(tasks);
