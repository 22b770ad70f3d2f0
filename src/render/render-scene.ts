import { planChunks } from "./chunks.js";
import { drawPartsOn } from "./draw-parts.js";
import type { Options } from "./options.js";
import { type RenderControls, type RenderResult, renderJobs } from "./render-jobs.js";
import type { RenderTasks } from "./render-worker.js";
import { type Job, resolveJob } from "./resolve-job.js";
import { loadScene } from "./scene-source.js";
import { defaultJobs, type Runner, runInline, startWorkers } from "./workers.js";

export interface SceneControls extends Omit<RenderControls, "drawParts"> {
  /** Whether this thread may be kept busy with a small job. A library must leave its caller's thread free. */
  mayBlock?: boolean;
}

/** Pixels in all frames, below which starting a thread costs more than it saves. */
const SMALL_JOB_PIXELS = 10_000_000;

async function runnerFor({ recipe }: Job, jobs: number, mayBlock = false): Promise<Runner<RenderTasks>> {
  const threads = Math.min(jobs, planChunks(recipe).length);
  const isSmall = recipe.width * recipe.height * recipe.frames < SMALL_JOB_PIXELS;
  if (mayBlock && recipe.scene.builtin && (isSmall || recipe.frames === 1)) {
    return runInline((await import("./render-worker.js")).renderTasks);
  }
  return startWorkers("render-worker", threads);
}

/** Makes one output on this machine, on threads of its own. */
export async function renderLocally(
  job: Job,
  { jobs = defaultJobs(), timeLimit }: Options,
  controls: SceneControls,
): Promise<RenderResult> {
  const runner = await runnerFor(job, jobs, controls.mayBlock);
  try {
    return (await renderJobs([job], { timeLimit, ...controls, drawParts: drawPartsOn(runner) }))[0];
  } finally {
    await runner.close();
  }
}

/** From a scene's name and checked options to a finished output. */
export async function renderScene(scene: string, options: Options, controls: SceneControls): Promise<RenderResult> {
  const job = resolveJob(await loadScene(scene, ".", options.timeLimit), options, ".", controls.notify);
  return renderLocally(job, options, controls);
}
