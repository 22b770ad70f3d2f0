import { formatBytes } from "../base/units.js";
import {
  CLOCK_OPTIONS,
  GRID_OPTIONS,
  PICTURE_OPTIONS,
  RANGE_OPTIONS,
  SIMULATION_OPTIONS,
  WORK_OPTIONS,
} from "../render/recipe/option-groups.js";
import { parseValue, wholeNumber } from "../render/recipe/options.js";
import type { Command } from "./commander.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";
import { Reporter, shortPath } from "./reporter.js";

type SheetFlags = Flags & { frame?: string };

export function addSheet(program: Command): void {
  const command = program
    .command("sheet")
    .description("draw a labelled grid over frames, seeds or a parameter's values")
    .argument("<scene>", SCENE_HELP)
    .option("-o, --out <file>", "PNG file to write (default: out/<scene>-sheet.png)")
    .option(
      "--frame <list>",
      "frames or times, such as 0,30,2s (default: spread out; with --seeds or --vary, the middle)",
    )
    .option("--count <count>", "pictures to spread over a range (default: 12 frames, 9 values, or 4 on two axes)")
    .option("--columns <count>", "pictures in a row");
  addFlags(command, "Options", GRID_OPTIONS);
  addFlags(command, "The time to spread frames over", [...RANGE_OPTIONS, ...CLOCK_OPTIONS]);
  addFlags(command, "Simulation", SIMULATION_OPTIONS);
  addFlags(command, "Each picture", PICTURE_OPTIONS);
  addFlags(command, "Work", WORK_OPTIONS);
  addReportFlags(command)
    .addHelpText(
      "after",
      examples(
        "sheet fireworks",
        "sheet fireworks --seeds 12 --frame 2s",
        "sheet ./rain.ts --vary drops=100..900 --frame 1s,2s,3s",
      ),
    )
    .action(async (scene: string, flags: SheetFlags) => {
      const { MOST_CELLS } = await import("../features/sheet/axes.js");
      const { makeSheet } = await import("../features/sheet/sheet.js");
      const [count, columns] = ["count", "columns"].map((name) =>
        flags[name] === undefined ? undefined : parseValue(`--${name}`, wholeNumber(1, MOST_CELLS), flags[name]),
      );
      const request = { frame: flags.frame, count, columns };
      const reporter = new Reporter(flags);
      const making = makeSheet(scene, optionsOf(flags), request, reporter.context);
      const sheet = await making.finally(() => reporter.clear());
      const { out, bytes, width, height, cells } = sheet;
      const facts = `${formatBytes(bytes)}, ${width}x${height}, ${cells.length} picture${cells.length === 1 ? "" : "s"}`;
      if (out === "-") reporter.result(sheet, `Wrote to stdout (${facts})`, process.stderr);
      else reporter.result(sheet, `Wrote ${shortPath(out)} (${facts})`);
    });
}
