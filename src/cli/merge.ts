import type { Command } from "./commander.js";
import { addReportFlags, examples, type Flags, optionsOf } from "./flags.js";
import { Reporter } from "./reporter.js";

export function addMerge(program: Command): void {
  const command = program
    .command("merge")
    .description("join the parts that shards have rendered")
    .argument("<dir>", "the folder that holds the parts of every shard")
    .option("-o, --out <path>", "file or folder to write (default: out/<scene>, in the format of the parts)");
  addReportFlags(command)
    .addHelpText("after", examples("render snow --format mp4 --shard 1/8 --parts parts", "merge parts -o snow.mp4"))
    .action(async (folder: string, flags: Flags) => {
      const reporter = new Reporter(flags);
      const { mergeParts } = await import("../features/farm/merge.js");
      reporter.wrote(await mergeParts(folder, optionsOf(flags).out, reporter.context));
    });
}
