import { loadTasks } from "../scene/load-tasks.js";
import { drawChunk } from "./draw-chunk.js";
import { drawInOrder } from "./draw-in-order.js";
import { drawFrames, stepFrames } from "./frames/frame-tasks.js";
import { serveSegment } from "./frames/segments.js";
import { traceLines } from "./frames/trace.js";
import { sampleSize } from "./max-size/sample.js";
import { serve } from "./pool/serve.js";

const tasks = {
  ...loadTasks,
  drawChunk,
  drawInOrder,
  serveSegment,
  drawFrames,
  stepFrames,
  traceLines,
  sampleSize,
};
export type RenderTasks = typeof tasks;

serve(tasks);
