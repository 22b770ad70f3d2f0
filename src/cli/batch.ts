import { resolve } from "node:path";
import { UsageError } from "../base/errors.js";
import { formatBytes, formatSeconds } from "../base/units.js";
import type { BatchContext } from "../features/batch/batch.js";
import type { Outcome } from "../features/batch/outcome.js";
import type { CommandSpec, Flags } from "./command.js";
import { reportFailure } from "./failure.js";
import { openQueue, QUEUE_FLAGS } from "./queue-flags.js";
import { type Reporter, shortPath, table } from "./reporter.js";

const STATUSES = ["built", "unchanged", "current", "stale", "failed"] as const;

const pathOf = ({ name, out }: Outcome) => shortPath(out) + (name.endsWith("/") ? "/" : "");

function printOutcomes(outputs: Outcome[], flags: Flags, reporter: Reporter, beganMs: number): void {
  const having = (wanted: Outcome["status"]) => outputs.filter(({ status }) => status === wanted);
  const rows = outputs.map((outcome) => {
    const { status, bytes, reason, fitted } = outcome;
    const note = [status !== "failed" && reason, fitted && `to fit: ${fitted}`].filter(Boolean).join("; ");
    return [status, pathOf(outcome), bytes === undefined ? "" : formatBytes(bytes), note];
  });
  const counts = STATUSES.map((status) => [status, having(status).length] as const);
  const bytes = outputs.reduce((sum, outcome) => sum + (outcome.bytes ?? 0), 0);
  const seconds = (performance.now() - beganMs) / 1000;
  const tally = counts.flatMap(([status, count]) => (count ? [`${count} ${status}`] : [])).join(", ");
  const ok = !having("failed").length && !having("stale").length;
  reporter.result(
    { ok, ...Object.fromEntries(counts), bytes, seconds, outputs },
    `${table(rows)}\n${tally} (${formatBytes(bytes)}) in ${formatSeconds(seconds)}`,
  );

  for (const outcome of having("failed")) process.stderr.write(`error: ${pathOf(outcome)}: ${outcome.error}\n`);
  const stale = having("stale").map(pathOf);
  const which = flags.quiet ? stale.join(", ") : `${stale.length} of ${outputs.length} outputs`;
  if (stale.length) process.stderr.write(`error: Out of date: ${which}. Run "motionsim batch".\n`);
  if (!ok) process.exitCode = 1;
}

export const batch: CommandSpec<string[], { config?: string }> = {
  name: "batch",
  description: "build the project file's outputs, skipping those that are current",
  argument: ["[names...]", "only these entries, scenes or output files"],
  flags: {
    Options: [
      ["--config <file>", "the project file (default: motionsim.yaml)"],
      ["--force", "build and write every output, current or not"],
      ["--check", "write nothing, and fail if an output is out of date"],
      ["--watch", "stay, and rebuild what each save makes stale"],
      "jobs",
    ],
    "Many machines": QUEUE_FLAGS,
  },
  examples: ["batch", "batch snow docs/kite.gif --force", "batch --check", "batch --watch"],
  async run({ argument: filters, flags, options: { jobs }, reporter }) {
    const rival = flags.check && ["force", "queue", "watch"].find((name) => flags[name] !== undefined);
    if (rival) throw new UsageError(`Give --check or --${rival}, not both.`);
    let mode: BatchContext["mode"] = flags.check ? "check" : flags.force ? "force" : "build";
    const [{ findProjectFile, readProject }, { runBatch }] = await Promise.all([
      import("../features/project/project.js"),
      import("../features/batch/batch.js"),
    ]);
    const file = flags.config ?? findProjectFile();
    const queue = await openQueue(flags, reporter.notify);
    const context = { ...reporter.context, filters, jobs, drawParts: queue?.drawParts };
    const build = async (onFiles?: (files: string[]) => void) => {
      const beganMs = onFiles ? performance.now() : 0;
      onFiles?.([resolve(file)]);
      printOutcomes(await runBatch(readProject(file), { ...context, mode, onFiles }), flags, reporter, beganMs);
    };
    try {
      if (!flags.watch) return await build();
      const { buildOnSave } = await import("../features/batch/watch.js");
      await buildOnSave(async (onFiles) => {
        await build(onFiles).catch((error) => context.signal.aborted || reportFailure(error));
        context.signal.throwIfAborted();
        mode = "build";
        reporter.notify("Watching for changes. Ctrl-C stops it.");
      }, context.signal);
    } finally {
      await queue?.close();
    }
  },
};
