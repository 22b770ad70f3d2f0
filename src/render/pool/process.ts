import { fork } from "node:child_process";
import type { Socket } from "node:net";
import { packagePath } from "../../base/package.js";
import { TaskProgress } from "./task-progress.js";
import { type Reply, type Request, startThread, type Worker, workerEnvironment } from "./worker.js";

/** To the other process: a task, or a wish that it stops. */
export type Command = { request?: Request; cancel: boolean };
/** From it, when it has started, while a task runs, and with the `reply` when that ends. `frames` are new ones. */
export type Report = { bytes: number; frames: number; reply?: Reply };

/**
 * A thread in a process of its own. Every call into the canvas takes a lock that a whole process shares: with two
 * threads drawing, each call took up to five times as long.
 */
export function startProcess(entry: string, heapMb: number): Worker {
  // Reading certificates would double the time that Node takes to start, and a worker connects to nothing.
  const { NODE_EXTRA_CA_CERTS: _certificates, ...env } = workerEnvironment();
  const child = fork(packagePath("dist/relay-worker.cjs"), [entry, String(heapMb)], {
    env,
    // Other cores are busy with other workers, so work in the background would only take turns with them.
    execArgv: ["--expose-gc", "--no-concurrent-recompilation", "--single-threaded-gc"],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const hold = (isBusy: boolean) => {
    for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.[isBusy ? "ref" : "unref"]();
  };
  const send = (command: Command) => child.send(command, () => {});
  const ended = new Promise<Reply>((resolve) => {
    child.on("error", ({ message }) => resolve({ crash: { message } }));
    child.on("close", (code, signal) => resolve({ crash: { message: `it ended with ${signal ?? `code ${code}`}` } }));
  });

  let [bytes, progress, hasStarted, isStopped] = [0, new TaskProgress(), false, false];
  let answer: (reply: Reply) => void = () => {};
  child.on("message", (report: Report) => {
    bytes = report.bytes;
    progress.add(report.frames);
    if (report.reply) answer(report.reply);
    else if (progress.isCancelled) send({ cancel: true });
  });
  /** A thread here takes its place where no process can start, as under an emulator. */
  const standIn = new Promise<Worker | undefined>((resolve) => {
    child.once("message", () => {
      hasStarted = true;
      child.stderr?.on("data", (text) => process.stderr.write(text));
      resolve(undefined);
    });
    ended.then((crash) => {
      answer(crash);
      resolve(hasStarted || isStopped ? undefined : startThread(entry, heapMb));
    });
  });
  // Tasks may be waiting for it to be ready.
  standIn.then(() => hold(isStopped));

  return {
    ready: standIn,
    async run(request) {
      hold(true);
      const thread = await standIn;
      if (thread) return thread.run(request);
      if (!child.connected) return ended;
      const { progress: memory, ...input } = request.input;
      progress = new TaskProgress(memory);
      const reply = await new Promise<Reply>((resolve) => {
        answer = resolve;
        send({ request: { ...request, input }, cancel: progress.isCancelled });
      });
      hold(isStopped);
      return reply;
    },
    outsideBytes: () => bytes,
    async stop() {
      isStopped = true;
      hold(true);
      child.kill("SIGKILL");
      await ended;
      await (await standIn)?.stop();
    },
  };
}
