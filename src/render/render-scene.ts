import { FORMATS, formatOfPath } from "../encode/formats.js";
import { findFfmpeg, probeFfmpeg } from "../encode/video/ffmpeg-install.js";
import { isScenePath } from "../scene/name.js";
import { startWorkers } from "./pool/pool.js";
import { SHORTEST } from "./recipe/chunks.js";
import type { Options } from "./recipe/options.js";
import type { SceneControls } from "./render-locally.js";
import type { RenderResult } from "./render-outputs.js";
import type { RenderTasks } from "./render-tasks.js";

/** Asks ffmpeg what it is, if the output looks like a video. A failure shows when the answer is needed. */
function probeAhead({ format, out }: Options): void {
  const likely = format ?? (out === undefined ? "mp4" : formatOfPath(out));
  const ffmpeg = likely && FORMATS[likely].ffmpeg && findFfmpeg();
  if (ffmpeg) probeFfmpeg(ffmpeg).catch(() => {});
}

/** From this many frames, or seconds, every format has work for two workers. */
const LONG = { frames: 2 * SHORTEST, seconds: 4 };

/** How many workers are likely to be needed, judging before the scene has loaded. */
function workersAhead(scene: string, { frames, duration }: Options, { mayBlock }: SceneControls): number {
  const isLong = frames ? frames >= LONG.frames : (duration ?? Infinity) >= LONG.seconds;
  if (isLong) return 2;
  return isScenePath(scene) || !mayBlock ? 1 : 0;
}

/** From a scene's name and checked options to a finished output. */
export async function renderScene(scene: string, options: Options, controls: SceneControls): Promise<RenderResult> {
  // ffmpeg and a worker each take about as long to start as the canvas and the scene do to load, so all go at once.
  probeAhead(options);
  const wanted = controls.drawParts || options.maxSize ? 0 : workersAhead(scene, options, controls);
  const pool = wanted ? startWorkers<RenderTasks>("render-worker", options.jobs, wanted) : undefined;
  try {
    const { loadScene } = await import("./load-scene.js");
    const { resolveOutput } = await import("./recipe/resolve-output.js");
    const { renderLocally } = await import("./render-locally.js");
    const output = resolveOutput(await loadScene(scene, ".", options.timeLimit), options, ".", controls.notify);
    return await renderLocally(output, options, { ...controls, pool });
  } finally {
    await pool?.close();
  }
}
