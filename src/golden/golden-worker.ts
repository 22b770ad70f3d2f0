import { serve } from "../render/serve.js";
import { checkEntry, recordEntry } from "./entry-tasks.js";
import { drawFrameFile } from "./frame-file.js";
import { replay, runDrawn, runTwice, stateAt } from "./verify-runs.js";

const tasks = { checkEntry, recordEntry, drawFrameFile, runTwice, runDrawn, replay, stateAt };
export type GoldenTasks = typeof tasks;

serve(tasks);
