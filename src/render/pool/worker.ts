import { Worker as Thread } from "node:worker_threads";
import { MotionsimError, SceneError, UsageError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import { findFfmpeg } from "../../encode/video/ffmpeg-install.js";
import { outOfMemory } from "./memory-limit.js";

export interface Request {
  name: string;
  /** Its `progress` is the memory of a `TaskProgress`, if the task has one. */
  input: { progress?: SharedArrayBuffer };
}

/** Every worker answers this as soon as its code has loaded. */
export const GREETING: Request = { name: "greet", input: {} };

/** Errors go as data, because cloning would lose their class and code. `crash` is the end of the worker itself. */
export type Reply =
  | { value: unknown }
  | { error: { name: string; message: string; stack?: string; code?: string } }
  | { crash: { message: string; code?: string } };

/** A thread or a process that runs tasks, one at a time. An idle one does not keep the process alive. */
export interface Worker {
  /** Only on a worker that is slow to start: resolves once it could begin a task at once, or has failed. */
  ready?: Promise<unknown>;
  run(request: Request): Promise<Reply>;
  /** Bytes of memory that it uses outside this process. */
  outsideBytes(): number;
  /** Ends it, wherever its task is. */
  stop(): Promise<void>;
}

const ERROR_CLASSES: Record<string, new (message: string) => Error> = { MotionsimError, SceneError, UsageError };

/** What a task returned. Throws what it threw, as the same class. */
export function valueOfReply(reply: Reply, heapMb: number): unknown {
  if ("value" in reply) return reply.value;
  if ("error" in reply)
    throw Object.assign(new (ERROR_CLASSES[reply.error.name] ?? Error)(reply.error.message), reply.error);
  if (reply.crash.code === "ERR_WORKER_OUT_OF_MEMORY") throw outOfMemory(heapMb);
  throw new MotionsimError(`A worker stopped: ${reply.crash.message}`);
}

/** ffmpeg is looked for once, here: a thread's copy of the environment has lost Windows's disregard of letter case. */
export const workerEnvironment = (): NodeJS.ProcessEnv => ({
  ...process.env,
  FFMPEG_PATH: findFfmpeg() ?? process.env.FFMPEG_PATH ?? "",
});

/** A thread that runs the built `<entry>.ts`, with a JavaScript heap of at most `heapMb`. Requests may queue up on it. */
export function startThread(entry: string, heapMb: number): Worker {
  // FreeType reads this, and would make text depend on the desktop's settings.
  delete process.env.FREETYPE_PROPERTIES;
  const thread = new Thread(packagePath(`dist/${entry}.cjs`), {
    execArgv: [],
    env: workerEnvironment(),
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
  });
  const waiting: ((reply: Reply) => void)[] = [];
  let crash: Reply | undefined;
  const end = (message: string, code?: string) => {
    crash ??= { crash: { message, code } };
    for (const answer of waiting.splice(0)) answer(crash);
  };
  thread.on("message", (reply) => {
    waiting.shift()?.(reply);
    if (!waiting.length) thread.unref();
  });
  thread.on("error", (error: NodeJS.ErrnoException) => end(error?.message ?? String(error), error?.code));
  thread.on("exit", (code) => end(`it exited with code ${code}`));
  thread.unref();
  return {
    run: (request) =>
      new Promise((resolve) => {
        if (crash) return resolve(crash);
        thread.postMessage(request);
        waiting.push(resolve);
        thread.ref();
      }),
    outsideBytes: () => 0,
    async stop() {
      await thread.terminate();
    },
  };
}
