import { toolchainFor } from "../output/join.js";
import { Workspace } from "../output/workspace.js";
import { TaskProgress } from "../pool/task-progress.js";
import type { Output } from "../recipe/resolve-output.js";
import type { RenderContext } from "../render-outputs.js";
import type { RenderPool } from "../render-pool.js";
import { SizeBudget } from "./budget.js";

/** A budget of `limit` bytes for an output, with its first recipe chosen from samples that `pool` draws. */
export async function planBudget(
  output: Output,
  limit: number,
  pool: RenderPool,
  { signal, timeLimit, resume }: RenderContext,
): Promise<SizeBudget> {
  signal?.throwIfAborted();
  const workspace = new Workspace(output, resume);
  const progress = new TaskProgress();
  const force = progress.cancelOn(signal && AbortSignal.any([signal]));
  try {
    await toolchainFor(output.recipe);
    const budget = new SizeBudget(output.recipe, limit);
    await budget.plan((recipe) => {
      const folders: [string, string] = [workspace.subfolder(), workspace.subfolder()];
      return pool.run(
        "sampleSize",
        { source: output.source, recipe, folders, timeLimit, progress: progress.memory },
        force,
      );
    });
    return budget;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    // The parts of an interrupted run stay for the render to adopt.
    workspace.close(true);
  }
}
