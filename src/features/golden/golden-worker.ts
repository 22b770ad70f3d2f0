import { serve } from "../../render/pool/serve.js";
import { checkEntry, recordEntry } from "./entry-tasks.js";

const tasks = { checkEntry, recordEntry };
export type GoldenTasks = typeof tasks;

serve(tasks);
