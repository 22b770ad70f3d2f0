import { serve } from "../../render/pool/serve.js";
import { loadTasks } from "../../scene/load-tasks.js";
import { checkEntry, recordEntry } from "./entry-tasks.js";

const tasks = { ...loadTasks, checkEntry, recordEntry };
export type GoldenTasks = typeof tasks;

serve(tasks);
