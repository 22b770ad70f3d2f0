import type { RunContext } from "../base/run-context.js";
import { type Pool, startPool, withPool } from "./pool/pool.js";
import type { Output } from "./recipe/resolve-output.js";
import type { RenderTasks } from "./render-worker.js";

/** The workers that run scenes. No scene's code runs anywhere else, so the thread that starts them stays free. */
export type RenderPool = Pool<RenderTasks>;

export const startRenderPool = (jobs?: number): RenderPool => startPool("render-worker", { jobs, processes: true });

export const withRenderPool = <Result>(jobs: number | undefined, work: (pool: RenderPool) => Promise<Result>) =>
  withPool("render-worker", { jobs, processes: true }, work);

/** Refuses an input script that sets a parameter in vain. */
export async function checkScript(
  { source, recipe }: Output,
  pool: RenderPool,
  { timeLimit, signal }: RunContext,
): Promise<void> {
  if (recipe.input?.some((event) => "set" in event))
    await pool.run("checkScript", { source, spec: recipe, timeLimit }, signal);
}
