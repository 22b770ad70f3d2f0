// The entry point of the process that `startProcess` starts. The scene runs on a thread, so that this one always listens.

import type { Command, Report } from "./process.js";
import { TaskProgress } from "./task-progress.js";
import { GREETING, type Reply, startThread } from "./worker.js";

const REPORT_MS = 50;

// Most of this is Node's own code, which all processes share.
const bytesAtStart = process.memoryUsage.rss();
const worker = startThread(process.argv[2], Number(process.argv[3]));
let progress = new TaskProgress();
let reported = 0;

function report(reply?: Reply): void {
  const { frames } = progress;
  const message: Report = { bytes: process.memoryUsage.rss() - bytesAtStart, frames: frames - reported, reply };
  reported = frames;
  process.send?.(message, () => {});
}

process.on("message", async ({ request, cancel }: Command) => {
  if (request) [progress, reported] = [new TaskProgress(), 0];
  if (cancel) progress.cancel();
  if (!request) return;
  const reporting = setInterval(report, REPORT_MS);
  const reply = await worker.run({ ...request, input: { ...request.input, progress: progress.memory } });
  clearInterval(reporting);
  report(reply);
});

// A terminal signals every process of a job. The first one decides how to stop, and this one ends with it.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
const end = () => process.kill(process.pid, "SIGKILL");
process.on("disconnect", end);
if (!process.connected) end();
worker.run(GREETING).then(() => report());
