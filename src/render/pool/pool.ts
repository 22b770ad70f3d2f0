import { setMaxListeners } from "node:events";
import { MotionsimError } from "../../base/errors.js";
import { chooseTask, type Place } from "./choose-task.js";
import { defaultJobs } from "./cores.js";
import { bytesOfOtherThreads, memoryLimits, outOfMemory } from "./memory-limit.js";
import { startProcess } from "./process.js";
import { type Reply, type Request, startThread, valueOfReply, type Worker } from "./worker.js";

/** Functions that a worker offers, each from one cloneable value to another. */
export type Tasks = Record<string, (input: never) => unknown>;

/** Workers that run tasks. */
export interface Pool<T extends Tasks> {
  /**
   * Tasks start in the order given, but see `chooseTask` for those with a `place`.
   * Aborting `signal` stops the task's worker, wherever it is.
   */
  run<Name extends keyof T & string>(
    name: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
    place?: Place,
  ): Promise<Awaited<ReturnType<T[Name]>>>;
  /** Lowers the most workers to as many as fit in memory at `bytes` each, and returns that number. */
  fit(bytes: number): number;
  /** How many different workers have finished a task. */
  readonly workersUsed: number;
  close(): Promise<void>;
}

export interface PoolOptions {
  /** The most workers. When it is given, each gets a task as soon as there is one; otherwise only once it has loaded. */
  jobs?: number;
  /** Whether workers after the first are processes, which repays itself where they draw many frames. */
  processes?: boolean;
}

const MEMORY_CHECK_MS = 50;
const CLOSED = "The workers were stopped.";

interface Waiting {
  request: Request;
  place?: Place;
  worker?: Worker;
  resolve(reply: Reply): void;
  reject(reason: unknown): void;
}

/**
 * Workers on the built `<entry>.ts`, which calls `serve(tasks)`. This alone decides how many there are: one from the
 * start, and another for each task that waits. Pools from libraries are all threads or all processes, and this has both.
 */
export function startPool<T extends Tasks>(entry: string, options: PoolOptions = {}): Pool<T> {
  let { jobs = defaultJobs(), processes } = options;
  /** The workers that have finished a task, and the place of each one's last. */
  const used = new Map<Worker, Place | undefined>();
  const limits = memoryLimits();
  const workers = new Set<Worker>();
  const idle: Worker[] = [];
  const [queued, running] = [new Set<Waiting>(), new Set<Waiting>()];
  const stopping: Promise<void>[] = [];
  const bytesBefore = bytesOfOtherThreads();
  let ownThread: Worker | undefined;
  let isClosed = false;

  const addWorker = () => {
    const hasThread = !!ownThread && workers.has(ownThread);
    const worker = (hasThread && processes ? startProcess : startThread)(entry, limits.heap);
    if (!hasThread) ownThread = worker;
    workers.add(worker);
    // Until it is ready, the other workers may well finish what is left of a short job.
    const ready = options.jobs ? undefined : worker.ready;
    if (!ready) idle.push(worker);
    ready?.then(() => {
      if (workers.has(worker)) idle.push(worker);
      dispatch();
    });
  };
  const removeWorker = (worker: Worker) => workers.delete(worker) && stopping.push(worker.stop());
  const giveUp = (task: Waiting, reason: unknown) => {
    queued.delete(task);
    if (running.delete(task) && task.worker) removeWorker(task.worker);
    task.reject(reason);
    // The same signal may be about to stop the waiting tasks too, and each would get a new worker first.
    queueMicrotask(dispatch);
  };
  const start = async (task: Waiting, worker: Worker) => {
    task.worker = worker;
    running.add(task);
    const reply = await worker.run(task.request).catch((error): Reply => ({ crash: error }));
    if (!running.delete(task)) return;
    if ("crash" in reply) removeWorker(worker);
    else idle.unshift(worker);
    used.set(worker, task.place);
    task.resolve(reply);
    dispatch();
  };
  const dispatch = () => {
    if (isClosed) return;
    while (workers.size < Math.min(jobs, running.size + queued.size)) addWorker();
    for (const worker of [...idle]) {
      const task = chooseTask([...queued], [...running], used.get(worker));
      if (!task) continue;
      idle.splice(idle.indexOf(worker), 1);
      queued.delete(task);
      start(task, worker);
    }
  };
  addWorker();

  // Typed arrays are outside the heap and its limit. Left alone, they would end with the system killing the process.
  const watch = setInterval(() => {
    const bytes = [...workers].reduce(
      (sum, worker) => sum + worker.outsideBytes(),
      bytesOfOtherThreads() - bytesBefore,
    );
    if (bytes <= limits.total * 2 ** 20 || !running.size) return;
    // With several workers the scene may be blameless, so the tasks can be tried again on half as many.
    const error = Object.assign(outOfMemory(limits.total), { wasShared: workers.size > 1 });
    jobs = Math.max(1, workers.size >> 1);
    for (const task of [...running]) giveUp(task, error);
    idle.length = 0;
    workers.forEach(removeWorker);
  }, MEMORY_CHECK_MS).unref();

  return {
    async run(name, input, signal, place) {
      signal?.throwIfAborted();
      if (isClosed) throw new MotionsimError(CLOSED);
      let stop = () => {};
      const result = new Promise<Reply>((resolve, reject) => {
        const task = { request: { name, input: input as Request["input"] }, place, resolve, reject };
        stop = () => giveUp(task, signal?.reason);
        queued.add(task);
      });
      // One signal often covers thousands of tasks.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener("abort", stop);
      dispatch();
      return valueOfReply(await result.finally(() => signal?.removeEventListener("abort", stop)), limits.heap) as never;
    },
    fit(bytes) {
      jobs = Math.max(1, Math.min(jobs, Math.floor((limits.total * 2 ** 20) / bytes)));
      return jobs;
    },
    get workersUsed() {
      return used.size;
    },
    async close() {
      isClosed = true;
      clearInterval(watch);
      for (const task of [...queued, ...running]) giveUp(task, new MotionsimError(CLOSED));
      workers.forEach(removeWorker);
      await Promise.all(stopping);
    },
  };
}

/** Does `work` with a pool that ends with it. */
export async function withPool<T extends Tasks, Result>(
  entry: string,
  options: number | PoolOptions,
  work: (pool: Pool<T>) => Promise<Result>,
): Promise<Result> {
  const pool = startPool<T>(entry, typeof options === "number" ? { jobs: options } : options);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}
