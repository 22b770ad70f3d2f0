import { type Pool, startPool, withPool } from "./pool/pool.js";
import type { RenderTasks } from "./render-worker.js";

/** The workers that run scenes. No scene's code runs anywhere else, so the thread that starts them stays free. */
export type RenderPool = Pool<RenderTasks>;

export const startRenderPool = (jobs?: number): RenderPool => startPool("render-worker", { jobs, processes: true });

export const withRenderPool = <Result>(jobs: number | undefined, work: (pool: RenderPool) => Promise<Result>) =>
  withPool("render-worker", { jobs, processes: true }, work);
