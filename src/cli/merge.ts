import type { CommandSpec } from "./command.js";

export const merge: CommandSpec = {
  name: "merge",
  description: "join the parts that shards have rendered",
  argument: ["<dir>", "the folder that holds the parts of every shard"],
  flags: { Options: [["-o, --out <path>", "file or folder to write (default: out/<scene>, in the parts' format)"]] },
  examples: ["render snow --format mp4 --shard 1/8 --parts parts", "merge parts -o snow.mp4"],
  async run({ argument: folder, options, reporter }) {
    const { mergeParts } = await import("../features/farm/merge.js");
    reporter.wrote(await mergeParts(folder, options.out, reporter.context));
  },
};
