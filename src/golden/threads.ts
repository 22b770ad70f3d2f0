import { type Runner, startWorkers } from "../render/workers.js";
import type { GoldenTasks } from "./golden-worker.js";

export type GoldenRunner = Runner<GoldenTasks>;

/** Does `work` with `count` threads, which start at once and end with it. */
export async function withThreads<Result>(
  count: number,
  work: (runner: GoldenRunner) => Promise<Result>,
): Promise<Result> {
  const runner = startWorkers<GoldenTasks>("golden-worker", count);
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}
