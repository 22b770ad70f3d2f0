import { Worker as Thread } from "node:worker_threads";
import { packagePath } from "../../base/package.js";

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

/** A thread that runs the built `<entry>.ts`, with a JavaScript heap of at most `heapMb`. */
export function startThread(entry: string, heapMb: number): Worker {
  const thread = new Thread(packagePath(`dist/${entry}.cjs`), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
  });
  let answer: (reply: Reply) => void = () => {};
  let crash: Reply | undefined;
  const end = (message: string, code?: string) => {
    crash ??= { crash: { message, code } };
    answer(crash);
  };
  thread.on("message", (reply) => {
    thread.unref();
    answer(reply);
  });
  thread.on("error", (error: NodeJS.ErrnoException) => end(error?.message ?? String(error), error?.code));
  thread.on("exit", (code) => end(`it exited with code ${code}`));
  thread.unref();
  return {
    run: (request) =>
      new Promise((resolve) => {
        if (crash) return resolve(crash);
        answer = resolve;
        thread.postMessage(request);
        thread.ref();
      }),
    outsideBytes: () => 0,
    async stop() {
      await thread.terminate();
    },
  };
}
