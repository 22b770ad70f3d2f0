import { serve } from "../../render/pool/serve.js";
import { drawFrameFile } from "./frame-file.js";

const tasks = { drawFrameFile };
export type ReproduceTasks = typeof tasks;

serve(tasks);
