import type { Supervision } from "../draw-parts.js";
import { toolchainFor } from "../output/join.js";
import { Brake } from "../pool/brake.js";
import type { Pool } from "../pool/pool.js";
import type { Output } from "../recipe/resolve-output.js";
import { openWorkspace } from "../render-outputs.js";
import { SizeBudget } from "./budget.js";
import type { BudgetTasks } from "./budget-worker.js";

/** A budget of `limit` bytes for a job, with its first recipe chosen from samples that `pool` draws. */
export async function planBudget(
  output: Output,
  limit: number,
  pool: Pool<BudgetTasks>,
  { signal, timeLimit, resume }: Supervision & { resume?: boolean },
): Promise<SizeBudget> {
  signal?.throwIfAborted();
  const workspace = openWorkspace(output, resume);
  const { tally, force, apply: stop } = new Brake();
  signal?.addEventListener("abort", stop);
  try {
    await toolchainFor(output.recipe);
    const budget = new SizeBudget(output.recipe, limit);
    await budget.plan((recipe) => {
      const folders: [string, string] = [workspace.subfolder(), workspace.subfolder()];
      const task = { source: output.source, recipe, folders, timeLimit, tally: tally.memory };
      return pool.run("sampleSize", task, force);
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
