import { tolerance } from "../features/project/fields.js";
import { parseValue } from "../render/recipe/options.js";
import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf } from "./flags.js";
import { Reporter } from "./reporter.js";

type GoldenFlags = Flags & { config?: string; report?: string; junit?: string; force?: boolean; name?: string[] };

function addSubcommand(golden: Command, name: string, description: string): Command {
  const command = golden
    .command(name)
    .description(description)
    .argument("[filters...]", "scenes or entries' names (default: all)")
    .option("--name <entry>", "only the entry of this name (repeatable)", (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .option("--config <file>", "the project file (default: motionsim.yaml)");
  return addReportFlags(addFlags(command, "Options", ["jobs"]));
}

function begin(filters: string[], flags: GoldenFlags) {
  const reporter = new Reporter(flags);
  const { jobs } = optionsOf(flags);
  const watching = { signal: interruptSignal(), notify: reporter.notify, onProgress: reporter.progress };
  return { reporter, context: { filters, names: flags.name, jobs, ...watching } };
}

export function addGolden(program: Command): void {
  const golden = program
    .command("golden")
    .description("record and compare the project file's golden frames")
    .addHelpText("after", examples("golden update", "golden check"));

  addSubcommand(golden, "update", "record the golden frames that are new or have changed")
    .option("--force", "record unchanged frames too, which makes this machine their platform")
    .addHelpText("after", examples("golden update", "golden update snow rain"))
    .action(async (filters: string[], flags: GoldenFlags) => {
      const { reporter, context } = begin(filters, flags);
      const { updateGoldens } = await import("../features/golden/update.js");
      const { readProject } = await import("../features/project/project.js");
      const { unclaimedText, updateText } = await import("./golden-text.js");
      const updating = updateGoldens(readProject(flags.config), { ...context, force: flags.force });
      const result = await updating.finally(() => reporter.clear());
      if (result.unclaimed.length) reporter.notify(unclaimedText(result.unclaimed));
      reporter.result(result, updateText(result));
    });

  addSubcommand(golden, "check", "draw the golden frames and compare them with those recorded")
    .option("--tolerance <levels>", "how far a channel may differ (default: 0 on the recording platform)")
    .option("--report <folder>", "where a failure's images and report go (default: out/golden)")
    .option("--junit <file>", "also write the outcome as JUnit XML")
    .addHelpText("after", examples("golden check", "golden check snow --junit out/golden.xml"))
    .action(async (filters: string[], flags: GoldenFlags) => {
      const levels = flags.tolerance === undefined ? undefined : parseValue("--tolerance", tolerance, flags.tolerance);
      const { reporter, context } = begin(filters, flags);
      const { checkGoldens } = await import("../features/golden/check.js");
      const { checkText, staleText, unclaimedText } = await import("./golden-text.js");
      const checking = checkGoldens(flags.config, {
        ...context,
        tolerance: levels,
        reportDir: flags.report,
        junit: flags.junit,
      });
      const result = await checking.finally(() => reporter.clear());
      if (result.unclaimed.length) reporter.notify(unclaimedText(result.unclaimed));
      if (result.stale.length) reporter.notify(staleText(result.stale));
      reporter.result(result, checkText(result));
      if (result.ok) return;
      if (flags.quiet) process.stderr.write(`${checkText(result, false)}\n`);
      process.exitCode = 1;
    });
}
