import { makerFor } from "./assemble.js";
import { Brake } from "./brake.js";
import type { BudgetTasks } from "./budget-worker.js";
import type { Supervision } from "./draw-parts.js";
import { openWorkspace } from "./render-jobs.js";
import type { Job } from "./resolve-job.js";
import { SizeBudget } from "./size-budget.js";
import type { Runner } from "./workers.js";

/** A budget of `limit` bytes for a job, with its first recipe chosen from samples that `runner` draws. */
export async function planBudget(
  job: Job,
  limit: number,
  runner: Runner<BudgetTasks>,
  { signal, timeLimit, resume }: Supervision & { resume?: boolean },
): Promise<SizeBudget> {
  signal?.throwIfAborted();
  const workspace = openWorkspace(job, resume);
  const { tally, force, apply: stop } = new Brake();
  signal?.addEventListener("abort", stop);
  try {
    await makerFor(job.recipe);
    const budget = new SizeBudget(job.recipe, limit);
    await budget.plan((recipe) => {
      const folders: [string, string] = [workspace.subfolder(), workspace.subfolder()];
      const task = { source: job.source, recipe, folders, timeLimit, tally: tally.memory };
      return runner.run("sampleSize", task, force);
    });
    return budget;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    // The parts of an interrupted run stay for the render to adopt.
    workspace.close(true);
  }
}
