import { findFfmpeg, probeFfmpeg } from "../encode/ffmpeg-install.js";
import { FORMATS, formatOfPath } from "../encode/formats.js";
import { drawPartsOn } from "./draw-parts.js";
import { inTurnAtFirst } from "./in-turn.js";
import type { Options } from "./options.js";
import type { RenderResult } from "./render-jobs.js";
import type { SceneControls } from "./render-locally.js";
import type { RenderTasks } from "./render-tasks.js";
import { isScenePath } from "./scene-name.js";
import { startWorkers } from "./workers.js";

/** Asks ffmpeg what it is, if the output looks like a video. A failure shows when the answer is needed. */
function probeAhead({ format, out }: Options): void {
  const likely = format ?? (out === undefined ? "mp4" : formatOfPath(out));
  const ffmpeg = likely && FORMATS[likely].ffmpeg && findFfmpeg();
  if (ffmpeg) probeFfmpeg(ffmpeg).catch(() => {});
}

/** From a scene's name and checked options to a finished output. */
export async function renderScene(scene: string, options: Options, controls: SceneControls): Promise<RenderResult> {
  // ffmpeg and a worker each take about as long to start as the canvas and the scene do to load, so all go at once.
  probeAhead(options);
  const needsThread = (isScenePath(scene) || !controls.mayBlock) && !controls.drawParts && !options.maxSize;
  const runner = needsThread ? startWorkers<RenderTasks>("render-worker", options.jobs, 1) : undefined;
  try {
    const { loadScene } = await import("./scene-source.js");
    const { resolveJob } = await import("./resolve-job.js");
    const { isSmallJob, renderLocally } = await import("./render-locally.js");
    const job = resolveJob(await loadScene(scene, ".", options.timeLimit), options, ".", controls.notify);
    const drawParts = runner ? drawPartsOn(isSmallJob(job) ? inTurnAtFirst(runner) : runner) : controls.drawParts;
    return await renderLocally(job, options, { ...controls, drawParts });
  } finally {
    await runner?.close();
  }
}
