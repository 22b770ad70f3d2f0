import { setMaxListeners } from "node:events";
import { availableParallelism, totalmem } from "node:os";
import { setImmediate, setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { workerData } from "node:worker_threads";
import { packagePath } from "../package.js";
import { MotionsimError, messageOf, SceneError, UsageError } from "../sim/errors.js";

/** Functions that a worker offers, each from one cloneable value to another. */
export type Tasks = Record<string, (input: never) => unknown>;

/** Runs tasks, on this thread or on others. */
export interface Runner<T extends Tasks> {
  /** Tasks start in the order given. Aborting `signal` stops the task's thread, wherever it is. */
  run<Name extends keyof T & string>(
    name: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>>;
  close(): Promise<void>;
  /** Settles once its threads are starting, after which they need nothing of this one. */
  started?: Promise<unknown>;
}

/** Tells our threads from one that a user of the library has started. Tinypool passes it after data of its own. */
const POOL_MARK = "motionsim";

type Reply = { value: unknown } | { error: { name: string; message: string; stack?: string; code?: string } };

/** The default export of a `*-worker.ts` file. Errors go as data, because cloning would lose their class and code. */
export function serve(tasks: Tasks): (task: { name: string; input: never }) => Promise<Reply> {
  let stray: SceneError | undefined;
  if (workerData?.[1] === POOL_MARK) {
    // Unheard, it would end the thread, and between two tasks the whole process.
    process.on("unhandledRejection", (reason) => {
      stray ??= new SceneError(`A promise in the scene was rejected: ${messageOf(reason)}`);
    });
    // On a thread it would end only that thread, and the pool would wait for its task for ever.
    process.exit = () => {
      throw new Error("a scene cannot call process.exit");
    };
  }
  return async ({ name, input }) => {
    try {
      const value = await tasks[name](input);
      // Rejections are reported only once the event loop turns.
      await setImmediate();
      if (stray) throw stray;
      return { value };
    } catch (thrown) {
      const { name, message, stack, code } = thrown as NodeJS.ErrnoException;
      return { error: { name, message, stack, code } };
    } finally {
      stray = undefined;
    }
  };
}

const ERROR_CLASSES: Record<string, new (message: string) => Error> = { MotionsimError, SceneError, UsageError };

export const defaultJobs = (): number => availableParallelism();

/** A thread's JavaScript heap, unless a limit is set. A list that never stops growing is found soon at this size. */
const HEAP_MB = 2048;
const MEMORY_CHECK_MS = 50;

/** Megabytes that the process and each thread's heap may use. By default, most of the machine's or its container's. */
function memoryLimits(): { total: number; heap: number } {
  const setting = process.env.MOTIONSIM_MEMORY_MB?.trim();
  if (!setting)
    return { total: (0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity)) / 2 ** 20, heap: HEAP_MB };
  const total = Number(setting);
  if (Number.isInteger(total) && total >= 100) return { total, heap: total };
  throw new UsageError(`MOTIONSIM_MEMORY_MB must be a whole number from 100 up, not ${JSON.stringify(setting)}.`);
}

function outOfMemory(megabytes: number): SceneError {
  const advice =
    "Look for a list in it that grows and is never emptied. If it is only large, lower --jobs or raise MOTIONSIM_MEMORY_MB.";
  const error = new SceneError(`The scene ran out of memory, at the limit of ${Math.round(megabytes)} MB. ${advice}`);
  return Object.assign(error, { code: "OVER_LIMIT" });
}

/**
 * Runs up to `jobs` threads on the built `<entry>.ts`, whose default export is `serve(tasks)`.
 * `ready` of them start now, and the others when there is work for them.
 */
export function startWorkers<T extends Tasks>(
  entry: string,
  jobs = defaultJobs(),
  ready = Math.min(jobs, defaultJobs()),
): Runner<T> {
  const limits = memoryLimits();
  const pool = import("tinypool").then(
    ({ Tinypool }) =>
      new Tinypool({
        filename: pathToFileURL(packagePath(`dist/${entry}.js`)).href,
        minThreads: ready,
        maxThreads: jobs,
        idleTimeout: 60_000,
        // Waiting on an atomic would keep the event loop from turning, and frames from being freed.
        useAtomics: false,
        execArgv: [],
        workerData: POOL_MARK,
        env: { ...(process.env as Record<string, string>), DISABLE_SYSTEM_FONTS_LOAD: "1" },
        resourceLimits: { maxOldGenerationSizeMb: limits.heap },
      }),
  );
  // Typed arrays are outside the heap and its limit. Left alone, they would end with the system killing the process.
  const running = new Set<AbortController>();
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() <= limits.total * 2 ** 20) return;
    for (const task of running) task.abort(outOfMemory(limits.total));
  }, MEMORY_CHECK_MS).unref();

  return {
    started: pool,
    async run(name, input, signal) {
      const threads = await pool;
      signal?.throwIfAborted();
      const task = new AbortController();
      const stop = () => task.abort(signal?.reason);
      // One signal often covers thousands of tasks.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener("abort", stop);
      running.add(task);
      const reply: Reply = await threads
        .run({ name, input }, { signal: task.signal })
        .catch((error) => {
          task.signal.throwIfAborted();
          if (error?.code === "ERR_WORKER_OUT_OF_MEMORY") throw outOfMemory(limits.heap);
          throw new MotionsimError(`A worker thread stopped: ${error?.message ?? error}`, { cause: error });
        })
        .finally(() => {
          running.delete(task);
          signal?.removeEventListener("abort", stop);
        });
      if ("value" in reply) return reply.value as never;
      throw Object.assign(new (ERROR_CLASSES[reply.error.name] ?? Error)(reply.error.message), reply.error);
    },
    async close() {
      clearInterval(watch);
      await (await pool).destroy();
    },
  };
}

/** About twice what a new thread takes to start and to compile its hot code. */
const THREAD_COST_MS = 200;

/** Gives a runner one task at a time, which needs only one of its threads, until the work proves worth more. */
export function inTurnAtFirst<T extends Tasks>(runner: Runner<T>): Runner<T> {
  const patience = setTimeout(THREAD_COST_MS, undefined, { ref: false });
  let previous: Promise<unknown> = Promise.resolve();
  return {
    ...runner,
    run(...task) {
      const result = Promise.race([previous, patience]).then(() => runner.run(...task));
      previous = result.catch(() => {});
      return result as never;
    },
  };
}

/** Runs tasks in turn on this thread, which saves starting another. Only for built-in scenes, which are known to behave. */
export function runInline<T extends Tasks>(tasks: T): Runner<T> {
  let previous: Promise<unknown> = Promise.resolve();
  return {
    run(name, input) {
      const result = previous.then(() => tasks[name](input as never));
      previous = result.catch(() => {});
      return result as never;
    },
    close: async () => {},
  };
}
