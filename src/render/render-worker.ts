import { drawChunk } from "./draw-chunk.js";
import { traceLines } from "./trace.js";
import { serve } from "./workers.js";

export const renderTasks = { drawChunk, traceLines };
export type RenderTasks = typeof renderTasks;

export default serve(renderTasks);
