import { Option } from "commander";
import type { ServiceEvent } from "../features/farm/serve-queue.js";
import type { CommandSpec } from "./command.js";
import { partsOf, secondsOf } from "./queue-flags.js";

function describeEvent(news: ServiceEvent): string {
  if (news.event === "ready") return `Ready for chunks from ${news.queue}, ${news.jobs} at a time`;
  const frames = `frames ${news.first}-${news.last} of ${news.scene}`;
  return news.event === "drew" ? `Drew ${frames}` : `Found ${frames} already drawn`;
}

export const worker: CommandSpec = {
  name: "worker",
  description: "draw chunks from a queue, of built-in scenes and those under this folder",
  flags: {
    Options: [
      new Option("--queue <url>", "the redis:// or rediss:// URL of the queue").makeOptionMandatory(),
      new Option(
        "--parts <dir>",
        "the folder that finished chunks go to, on storage that all share",
      ).makeOptionMandatory(),
      ["--lock-time <time>", "how long this worker may be silent before its chunks go to others (default: 10s)"],
      "jobs",
    ],
  },
  examples: ["worker --queue redis://localhost --parts /mnt/shared/parts"],
  async run({ flags, options, reporter }) {
    const signal = reporter.context.signal;
    const settings = {
      server: (await import("../features/farm/server.js")).parseServer(String(flags.queue)),
      parts: partsOf(flags, "A worker"),
      jobs: options.jobs,
      lockTime: secondsOf("--lock-time", flags.lockTime),
    };
    // One JSON value a line, since a worker has no last result.
    const report = (news: ServiceEvent) =>
      flags.json ? process.stdout.write(`${JSON.stringify(news)}\n`) : reporter.result(news, describeEvent(news));
    const { serveQueue } = await import("../features/farm/serve-queue.js");
    await serveQueue({ ...settings, signal, notify: reporter.notify, report });
    signal.throwIfAborted();
  },
};
