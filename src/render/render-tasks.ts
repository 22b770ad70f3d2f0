import { drawChunk } from "./draw-chunk.js";
import { traceLines } from "./frames/trace.js";

export const renderTasks = { drawChunk, traceLines };
export type RenderTasks = typeof renderTasks;
