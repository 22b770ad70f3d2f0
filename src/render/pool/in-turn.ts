// Runners for small jobs, which take less time one task after another than a further worker takes to start.
import type { ChunkTask } from "../draw-chunk.js";
import type { RenderTasks } from "../render-tasks.js";
import type { Pool, Tasks } from "./pool.js";
import { Tally } from "./task-progress.js";

/** Time left to draw that repays a new worker, which has to start and to compile its hot code. */
const WORTH_A_WORKER_MS = 250;
const SAMPLE_MS = 25;

/** Holds each task back until the one before has ended, or until one of `releases` has settled. */
function inTurn<T extends Tasks>({ run, close }: Pool<T>, ...releases: Promise<unknown>[]): Pool<T> {
  let previous: Promise<unknown> = Promise.resolve();
  return {
    close,
    run(...task) {
      const result = Promise.race([previous, ...releases]).then(() => run(...task));
      previous = result.catch(() => {});
      return result as never;
    },
  };
}

/** Resolves if the frames that a tally counts toward `total` come slowly enough. */
const provesSlow = (tally: Tally, total: number) =>
  new Promise<void>((resolve) => {
    let before = 0;
    const timer = setInterval(() => {
      const done = tally.frames;
      // The time before the first frame says nothing of the others.
      const isSlow = before > 0 && (total - done) * SAMPLE_MS > (done - before) * WORTH_A_WORKER_MS;
      if (isSlow) resolve();
      if (isSlow || done === total || tally.isCancelled) clearInterval(timer);
      before = done;
    }, SAMPLE_MS).unref();
  });

/** Draws the chunks of `frames` frames on only one of a runner's workers, until they prove to be worth more. */
export function inTurnAtFirst(pool: Pool<RenderTasks>, frames: number): Pool<RenderTasks> {
  let held: Pool<RenderTasks> | undefined;
  return {
    close: pool.close,
    run(name, input, signal) {
      held ??= inTurn(pool, provesSlow(new Tally((input as ChunkTask).tally), frames));
      return held.run(name, input, signal);
    },
  };
}

/** Runs tasks on this thread. Only for built-in scenes, which are known to behave. */
export const runInline = <T extends Tasks>(tasks: T): Pool<T> =>
  inTurn({ run: async (name, input) => tasks[name](input as never) as never, close: async () => {} });
