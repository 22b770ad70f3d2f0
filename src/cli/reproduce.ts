import type { Reproduction } from "../features/reproduce/reproduce.js";
import type { CommandSpec } from "./command.js";

async function verdictOf(file: string, { sameBytes, samePixels, changes }: Reproduction): Promise<string> {
  if (sameBytes) return `It has the same bytes as ${file}.`;
  const { describeChange } = await import("../features/golden/changes.js");
  const pixels = samePixels === null ? "" : samePixels ? ", but its pixels are the same" : ", and so do its pixels";
  const reasons = changes.length
    ? `What changed:${changes.map((change) => `\n  ${describeChange(change)}`).join("")}`
    : "Its scene, versions and platform are the same. It was edited since, or made on a CPU that rounds differently, " +
      "or the scene is not deterministic: try motionsim verify.";
  return `Its bytes differ from those of ${file}${pixels}. ${reasons}`;
}

export const reproduce: CommandSpec<string, { scene?: string }> = {
  name: "reproduce",
  description: "render a file again from the recipe stamped in it",
  argument: ["<file>", "a picture or video from motionsim, or a PNG sequence's folder"],
  flags: {
    Options: [
      ["--scene <scene>", "the scene file to run; needed unless the scene is built in"],
      ["-o, --out <path>", "where to write it (default: out/reproduced/<its name>)"],
      ["--check", "exit with 1 unless the bytes are the same"],
      "audio",
      "work",
    ],
  },
  examples: ["reproduce snow.gif", "reproduce rain.mp4 --scene ./rain.ts -o again.mp4"],
  async run({ argument: file, flags, options, reporter }) {
    const { reproduce } = await import("../features/reproduce/reproduce.js");
    const result = await reproduce(file, { ...options, scene: flags.scene }, reporter.context);
    reporter.wrote(result);
    const verdict = await verdictOf(file, result);
    // A difference with a known cause is an answer. One without breaks the promise.
    if (!result.sameBytes && (flags.check || !result.changes.length)) {
      process.stderr.write(`error: ${verdict}\n`);
      process.exitCode = 1;
    } else if (!flags.json) reporter.result(result, verdict, result.out === "-" ? process.stderr : process.stdout);
  },
};
