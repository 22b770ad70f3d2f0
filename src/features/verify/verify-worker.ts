import { serve } from "../../render/pool/serve.js";
import { replay, runDrawn, runTwice, stateAt } from "./runs.js";

const tasks = { replay, runDrawn, runTwice, stateAt };
export type VerifyTasks = typeof tasks;

serve(tasks);
