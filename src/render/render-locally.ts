import type { BudgetTasks } from "./budget-worker.js";
import { planChunks } from "./chunks.js";
import { type DrawParts, drawPartsOn } from "./draw-parts.js";
import { inTurnAtFirst, runInline } from "./in-turn.js";
import type { Options } from "./options.js";
import { type RenderControls, type RenderResult, renderJobs } from "./render-jobs.js";
import type { RenderTasks } from "./render-tasks.js";
import type { Job } from "./resolve-job.js";
import { formatBytes } from "./units.js";
import { defaultJobs, type Runner, startWorkers } from "./workers.js";

export interface SceneControls extends Omit<RenderControls, "drawParts"> {
  /** Whether this thread may be kept busy with a small job. A library must leave its caller's thread free. */
  mayBlock?: boolean;
  /** Gets the frames drawn elsewhere, in place of workers here. */
  drawParts?: DrawParts;
  /** Workers that were started ahead for this job. */
  runner?: Runner<RenderTasks>;
}

/** Pixels in all frames, below which starting a worker costs more than it saves. */
const SMALL_JOB_PIXELS = 5_000_000;

const isSmallJob = ({ recipe }: Job): boolean => recipe.width * recipe.height * recipe.frames < SMALL_JOB_PIXELS;

async function runnerFor(job: Job, jobs: number, { mayBlock, runner }: SceneControls): Promise<Runner<RenderTasks>> {
  const { recipe } = job;
  if (!runner && mayBlock && recipe.scene.builtin && (isSmallJob(job) || recipe.frames === 1)) {
    return runInline((await import("./render-tasks.js")).renderTasks);
  }
  if (isSmallJob(job)) return inTurnAtFirst(runner ?? startWorkers("render-worker", jobs, 1), recipe.frames);
  return runner ?? startWorkers("render-worker", Math.min(jobs, planChunks(recipe).length));
}

/** Renders ever lower recipes until one fits in `limit` bytes. Only that one is written. */
async function renderWithin(job: Job, limit: number, jobs: number, controls: SceneControls): Promise<RenderResult> {
  // The first two samples are drawn side by side.
  const count = Math.min(jobs, Math.max(2, planChunks(job.recipe).length));
  const runner = startWorkers<BudgetTasks>("budget-worker", count);
  try {
    const budget = await (await import("./plan-budget.js")).planBudget(job, limit, runner, controls);
    for (;;) {
      const [result] = await renderJobs([{ ...job, recipe: budget.recipe }], {
        ...controls,
        drawParts: controls.drawParts ?? drawPartsOn(runner),
        accept: (built, made) => made.bytes <= limit && (controls.accept?.(built, made) ?? true),
      });
      if (result.bytes <= limit) {
        if (budget.concessions) controls.notify?.(`To fit in ${formatBytes(limit)}: ${budget.concessions}.`);
        return result;
      }
      budget.lower(result.bytes);
    }
  } finally {
    await runner.close();
  }
}

/** Makes one output on this machine, on workers of its own unless `controls` says who draws. */
export async function renderLocally(
  job: Job,
  { jobs = defaultJobs(), timeLimit, maxSize }: Options,
  given: SceneControls,
): Promise<RenderResult> {
  const controls = { timeLimit, ...given };
  if (maxSize) return renderWithin(job, maxSize, jobs, controls);
  const render = async (drawParts: DrawParts) => (await renderJobs([job], { ...controls, drawParts }))[0];
  if (controls.drawParts) return render(controls.drawParts);
  const runner = await runnerFor(job, jobs, controls);
  // The workers wind down while the parts are joined.
  const drawAndStop: DrawParts = (...work) => drawPartsOn(runner)(...work).finally(() => void runner.close());
  return render(drawAndStop).finally(() => runner.close());
}
