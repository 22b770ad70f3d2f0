import { formatBytes } from "../base/units.js";
import { type DrawParts, drawPartsOn } from "./draw-parts.js";
import type { BudgetTasks } from "./max-size/budget-worker.js";
import { inTurnAtFirst, runInline } from "./pool/in-turn.js";
import { defaultJobs, type Pool, startWorkers } from "./pool/pool.js";
import { planChunks } from "./recipe/chunks.js";
import type { Options } from "./recipe/options.js";
import type { Output } from "./recipe/resolve-output.js";
import { type RenderControls, type RenderResult, renderOutputs } from "./render-outputs.js";
import type { RenderTasks } from "./render-tasks.js";

export interface SceneControls extends Omit<RenderControls, "drawParts"> {
  /** Whether this thread may be kept busy with a small job. A library must leave its caller's thread free. */
  mayBlock?: boolean;
  /** Gets the frames drawn elsewhere, in place of workers here. */
  drawParts?: DrawParts;
  /** Workers that were started ahead for this job. */
  pool?: Pool<RenderTasks>;
}

/** Pixels in all frames, below which starting a worker costs more than it saves. */
const SMALL_JOB_PIXELS = 5_000_000;

const isSmallJob = ({ recipe }: Output): boolean => recipe.width * recipe.height * recipe.frames < SMALL_JOB_PIXELS;

async function poolFor(output: Output, jobs: number, { mayBlock, pool }: SceneControls): Promise<Pool<RenderTasks>> {
  const { recipe } = output;
  if (!pool && mayBlock && recipe.scene.builtin && (isSmallJob(output) || recipe.frames === 1)) {
    return runInline((await import("./render-tasks.js")).renderTasks);
  }
  if (isSmallJob(output)) return inTurnAtFirst(pool ?? startWorkers("render-worker", jobs, 1), recipe.frames);
  return pool ?? startWorkers("render-worker", Math.min(jobs, planChunks(recipe).length));
}

/** Renders ever lower recipes until one fits in `limit` bytes. Only that one is written. */
async function renderWithin(
  output: Output,
  limit: number,
  jobs: number,
  controls: SceneControls,
): Promise<RenderResult> {
  // The first two samples are drawn side by side.
  const count = Math.min(jobs, Math.max(2, planChunks(output.recipe).length));
  const pool = startWorkers<BudgetTasks>("budget-worker", count);
  try {
    const budget = await (await import("./max-size/plan.js")).planBudget(output, limit, pool, controls);
    for (;;) {
      const [result] = await renderOutputs([{ ...output, recipe: budget.recipe }], {
        ...controls,
        drawParts: controls.drawParts ?? drawPartsOn(pool),
        accept: (built, made) => made.bytes <= limit && (controls.accept?.(built, made) ?? true),
      });
      if (result.bytes <= limit) {
        if (budget.concessions) controls.notify?.(`To fit in ${formatBytes(limit)}: ${budget.concessions}.`);
        return result;
      }
      budget.lower(result.bytes);
    }
  } finally {
    await pool.close();
  }
}

/** Makes one output on this machine, on workers of its own unless `controls` says who draws. */
export async function renderLocally(
  output: Output,
  { jobs = defaultJobs(), timeLimit, maxSize }: Options,
  given: SceneControls,
): Promise<RenderResult> {
  const controls = { timeLimit, ...given };
  if (maxSize) return renderWithin(output, maxSize, jobs, controls);
  const render = async (drawParts: DrawParts) => (await renderOutputs([output], { ...controls, drawParts }))[0];
  if (controls.drawParts) return render(controls.drawParts);
  const pool = await poolFor(output, jobs, controls);
  // The workers wind down while the parts are joined.
  const drawAndStop: DrawParts = (...work) => drawPartsOn(pool)(...work).finally(() => void pool.close());
  return render(drawAndStop).finally(() => pool.close());
}
