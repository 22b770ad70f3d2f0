// Runners for small jobs, which take less time one task after another than a further worker takes to start.
import { setTimeout } from "node:timers/promises";
import type { Runner, Tasks } from "./workers.js";

/** About twice what a new worker takes to start and to compile its hot code. */
const WORKER_COST_MS = 200;

/** Holds each task back until the one before has ended, or until one of `releases` has settled. */
function inTurn<T extends Tasks>({ run, close }: Runner<T>, ...releases: Promise<unknown>[]): Runner<T> {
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

/** Uses only one of a runner's workers, until the work proves to be worth more. */
export const inTurnAtFirst = <T extends Tasks>(runner: Runner<T>): Runner<T> =>
  inTurn(runner, setTimeout(WORKER_COST_MS, undefined, { ref: false }));

/** Runs tasks on this thread. Only for built-in scenes, which are known to behave. */
export const runInline = <T extends Tasks>(tasks: T): Runner<T> =>
  inTurn({ run: async (name, input) => tasks[name](input as never) as never, close: async () => {} });
