import type { ServiceEvent } from "../features/farm/serve-queue.js";
import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf } from "./flags.js";
import { hidePasswords, partsOf, secondsOf } from "./queue-flags.js";
import { Reporter } from "./reporter.js";

function describeEvent(news: ServiceEvent): string {
  if (news.event === "ready") return `Ready for chunks from ${news.queue}, ${news.jobs} at a time`;
  const frames = `frames ${news.first}-${news.last} of ${news.scene}`;
  return news.event === "drew" ? `Drew ${frames}` : `Found ${frames} already drawn`;
}

export function addWorker(program: Command): void {
  const command = hidePasswords(program.command("worker"))
    .description("draw chunks from a queue, of built-in scenes and those under this folder")
    .requiredOption("--queue <url>", "the redis:// or rediss:// URL of the queue")
    .requiredOption("--parts <dir>", "the folder that finished chunks go to, on storage that all share")
    .option("--lock-time <time>", "how long this worker may be silent before its chunks go to others (default: 10s)");
  addReportFlags(addFlags(command, "Options", ["jobs"]))
    .addHelpText("after", examples("worker --queue redis://localhost --parts /mnt/shared/parts"))
    .action(async (flags: Flags) => {
      const reporter = new Reporter(flags);
      const signal = interruptSignal();
      const settings = {
        server: (await import("../features/farm/server.js")).parseServer(String(flags.queue)),
        parts: partsOf(flags, "A worker"),
        jobs: optionsOf(flags).jobs,
        lockTime: secondsOf("--lock-time", flags.lockTime),
      };
      // One JSON value a line, since a worker has no last result.
      const report = (news: ServiceEvent) =>
        flags.json ? process.stdout.write(`${JSON.stringify(news)}\n`) : reporter.result(news, describeEvent(news));
      const { serveQueue } = await import("../features/farm/serve-queue.js");
      await serveQueue({ ...settings, signal, notify: reporter.notify, report });
      signal.throwIfAborted();
    });
}
