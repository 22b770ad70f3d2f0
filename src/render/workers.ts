import { availableParallelism, totalmem } from "node:os";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import { packagePath } from "../package.js";
import { MotionsimError, SceneError, UsageError } from "../sim/errors.js";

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
}

type Reply = { value: unknown } | { error: { name: string; message: string; stack?: string; code?: string } };

/** The default export of a `*-worker.ts` file. Errors go as data, because cloning would lose their class and code. */
export const serve =
  (tasks: Tasks) =>
  async ({ name, input }: { name: string; input: never }): Promise<Reply> => {
    try {
      return { value: await tasks[name](input) };
    } catch (thrown) {
      const { name, message, stack, code } = thrown as NodeJS.ErrnoException;
      return { error: { name, message, stack, code } };
    }
  };

const ERROR_CLASSES: Record<string, new (message: string) => Error> = { MotionsimError, SceneError, UsageError };

export const defaultJobs = (): number => availableParallelism();

/** Bytes that the process may use: most of the machine's memory, or of its container's. */
const memoryLimit = (): number => 0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity);

const outOfMemory = () =>
  new SceneError("The scene ran out of memory. Look for a list in it that grows and is never emptied.");

/** Starts `jobs` threads on the built `<entry>.ts`, whose default export is `serve(tasks)`. */
export function startWorkers<T extends Tasks>(entry: string, jobs = defaultJobs()): Runner<T> {
  const pool: Promise<Tinypool> = import("tinypool").then(
    ({ Tinypool }) =>
      new Tinypool({
        filename: pathToFileURL(packagePath(`dist/${entry}.js`)).href,
        minThreads: Math.min(jobs, defaultJobs()),
        maxThreads: jobs,
        idleTimeout: 60_000,
        // Waiting on an atomic would keep the event loop from turning, and frames from being freed.
        useAtomics: false,
        execArgv: [],
        env: { ...(process.env as Record<string, string>), DISABLE_SYSTEM_FONTS_LOAD: "1" },
        resourceLimits: { maxOldGenerationSizeMb: 2048 },
      }),
  );
  // Typed arrays are outside the heap and its limit. Left alone, they would end with the system killing the process.
  const exhausted = new AbortController();
  const limit = memoryLimit();
  const watch = setInterval(() => process.memoryUsage.rss() > limit && exhausted.abort(), 100).unref();

  return {
    async run(name, input, signal) {
      const stop = AbortSignal.any(signal ? [signal, exhausted.signal] : [exhausted.signal]);
      const reply: Reply = await (await pool).run({ name, input }, { signal: stop }).catch((error) => {
        signal?.throwIfAborted();
        if (exhausted.signal.aborted || error?.code === "ERR_WORKER_OUT_OF_MEMORY") throw outOfMemory();
        throw new MotionsimError(`A worker thread stopped: ${error?.message ?? error}`, { cause: error });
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
