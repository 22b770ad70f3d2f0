import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { MotionsimError, SceneError, UsageError } from "../sim/errors.js";
import { type Lane, type Reply, type Request, threadLane } from "./lane.js";
import { memoryLimits, outOfMemory } from "./memory-limit.js";
import { processLane } from "./process-lane.js";

/** Functions that a worker offers, each from one cloneable value to another. */
export type Tasks = Record<string, (input: never) => unknown>;

/** Runs tasks, on this thread or on others. */
export interface Runner<T extends Tasks> {
  /** Tasks start in the order given. Aborting `signal` stops the task's worker, wherever it is. */
  run<Name extends keyof T & string>(
    name: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>>;
  close(): Promise<void>;
}

const ERROR_CLASSES: Record<string, new (message: string) => Error> = { MotionsimError, SceneError, UsageError };

export const defaultJobs = (): number => availableParallelism();

const MEMORY_CHECK_MS = 50;
const CLOSED = "The workers were stopped.";

/** The workers that draw long runs of frames, which repay starting a process. */
const RENDERERS = ["render-worker", "budget-worker"];

interface Waiting {
  request: Request;
  lane?: Lane;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

function settle({ resolve, reject }: Waiting, reply: Reply, heapMb: number): void {
  if ("value" in reply) resolve(reply.value);
  else if ("error" in reply)
    reject(Object.assign(new (ERROR_CLASSES[reply.error.name] ?? Error)(reply.error.message), reply.error));
  else if (reply.crash.code === "ERR_WORKER_OUT_OF_MEMORY") reject(outOfMemory(heapMb));
  else reject(new MotionsimError(`A worker stopped: ${reply.crash.message}`));
}

/**
 * Runs up to `jobs` lanes on the built `<entry>.ts`, which calls `serve(tasks)`. `ready` of them start now, and the
 * others when there is work for them. Pools from libraries are all threads or all processes, and this one needs both.
 */
export function startWorkers<T extends Tasks>(entry: string, jobs = defaultJobs(), ready = defaultJobs()): Runner<T> {
  const limits = memoryLimits();
  const lanes = new Set<Lane>();
  const idle: Lane[] = [];
  const [queued, running] = [new Set<Waiting>(), new Set<Waiting>()];
  const stopping: Promise<void>[] = [];
  let ownThread: Lane | undefined;
  let isClosed = false;

  const addLane = () => {
    const hasThread = !!ownThread && lanes.has(ownThread);
    const lane = (hasThread && RENDERERS.includes(entry) ? processLane : threadLane)(entry, limits.heap);
    if (!hasThread) ownThread = lane;
    lanes.add(lane);
    // Until it is ready, the other lanes may well finish what is left of a short job.
    if (!lane.ready) idle.push(lane);
    lane.ready?.then(() => {
      if (lanes.has(lane)) idle.push(lane);
      dispatch();
    });
  };
  const removeLane = (lane: Lane) => lanes.delete(lane) && stopping.push(lane.stop());
  const giveUp = (task: Waiting, reason: unknown) => {
    queued.delete(task);
    if (running.delete(task) && task.lane) removeLane(task.lane);
    task.reject(reason);
    // The same signal may be about to stop the waiting tasks too, and each would get a new lane first.
    queueMicrotask(dispatch);
  };
  const start = async (task: Waiting, lane: Lane) => {
    task.lane = lane;
    running.add(task);
    const reply = await lane.run(task.request).catch((error): Reply => ({ crash: error }));
    if (!running.delete(task)) return;
    if ("crash" in reply) removeLane(lane);
    else idle.unshift(lane);
    settle(task, reply, limits.heap);
    dispatch();
  };
  const dispatch = () => {
    if (isClosed) return;
    while (lanes.size < Math.min(jobs, running.size + queued.size)) addLane();
    for (const task of queued) {
      const lane = idle.shift();
      if (!lane) return;
      queued.delete(task);
      start(task, lane);
    }
  };
  while (lanes.size < Math.min(ready, jobs)) addLane();

  // Typed arrays are outside the heap and its limit. Left alone, they would end with the system killing the process.
  const watch = setInterval(() => {
    const bytes = [...lanes].reduce((sum, lane) => sum + lane.outsideBytes(), process.memoryUsage.rss());
    if (bytes > limits.total * 2 ** 20) for (const task of [...running]) giveUp(task, outOfMemory(limits.total));
  }, MEMORY_CHECK_MS).unref();

  return {
    async run(name, input, signal) {
      signal?.throwIfAborted();
      if (isClosed) throw new MotionsimError(CLOSED);
      let stop = () => {};
      const result = new Promise((resolve, reject) => {
        const task = { request: { name, input: input as Request["input"] }, resolve, reject };
        stop = () => giveUp(task, signal?.reason);
        queued.add(task);
      });
      // One signal often covers thousands of tasks.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener("abort", stop);
      dispatch();
      return result.finally(() => signal?.removeEventListener("abort", stop)) as never;
    },
    async close() {
      isClosed = true;
      clearInterval(watch);
      for (const task of [...queued, ...running]) giveUp(task, new MotionsimError(CLOSED));
      lanes.forEach(removeLane);
      await Promise.all(stopping);
    },
  };
}
