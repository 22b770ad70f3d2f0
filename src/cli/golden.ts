import { Option } from "commander";
import { tolerance } from "../features/project/fields.js";
import { parseValue } from "../render/recipe/options.js";
import { type CommandSpec, repeatable } from "./command.js";

type GoldenCommand = CommandSpec<
  string[],
  { config?: string; name?: string[]; force?: boolean; report?: string; junit?: string }
>;

const FILTERS = ["[filters...]", "scenes or entries' names (default: all)"] as const;
const FLAGS = [
  repeatable(new Option("--name <entry>", "only the entry of this name (repeatable)")),
  ["--config <file>", "the project file (default: motionsim.yaml)"],
  "jobs",
] as const;

export const goldenUpdate: GoldenCommand = {
  name: "update",
  description: "record the golden frames that are new or have changed",
  argument: FILTERS,
  flags: { Options: [...FLAGS, ["--force", "record unchanged frames too, which makes this machine their platform"]] },
  examples: ["golden update", "golden update snow rain"],
  async run({ argument: filters, flags: { config, name: names, force }, options: { jobs }, reporter }) {
    const { updateGoldens } = await import("../features/golden/update.js");
    const { readProject } = await import("../features/project/project.js");
    const { unclaimedText, updateText } = await import("./golden-text.js");
    const result = await updateGoldens(readProject(config), { ...reporter.context, filters, names, jobs, force });
    if (result.unclaimed.length) reporter.notify(unclaimedText(result.unclaimed));
    reporter.result(result, updateText(result));
  },
};

export const goldenCheck: GoldenCommand = {
  name: "check",
  description: "draw the golden frames and compare them with those recorded",
  argument: FILTERS,
  flags: {
    Options: [
      ...FLAGS,
      ["--tolerance <levels>", "how far a channel may differ (default: 0 on the recording platform)"],
      ["--report <folder>", "where a failure's images and report go (default: out/golden)"],
      ["--junit <file>", "also write the outcome as JUnit XML"],
    ],
  },
  examples: ["golden check", "golden check snow --junit out/golden.xml"],
  async run({ argument: filters, flags, options: { jobs }, reporter }) {
    const { config, name: names, report: reportDir, junit } = flags;
    const levels = flags.tolerance === undefined ? undefined : parseValue("--tolerance", tolerance, flags.tolerance);
    const { checkGoldens } = await import("../features/golden/check.js");
    const { checkText, staleText, unclaimedText } = await import("./golden-text.js");
    const context = { ...reporter.context, filters, names, jobs, tolerance: levels, reportDir, junit };
    const result = await checkGoldens(config, context);
    if (result.unclaimed.length) reporter.notify(unclaimedText(result.unclaimed));
    if (result.stale.length) reporter.notify(staleText(result.stale));
    reporter.result(result, checkText(result));
    if (result.ok) return;
    if (flags.quiet) process.stderr.write(`${checkText(result, false)}\n`);
    process.exitCode = 1;
  },
};
