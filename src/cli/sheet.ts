import { formatBytes } from "../base/units.js";
import { wholeNumber } from "../render/recipe/option-values.js";
import { parseValue } from "../render/recipe/options.js";
import { type CommandSpec, SCENE } from "./command.js";
import { shortPath } from "./reporter.js";

export const sheet: CommandSpec<string, { frame?: string }> = {
  name: "sheet",
  description: "draw a labelled grid over frames, seeds or a parameter's values",
  argument: SCENE,
  flags: {
    Options: [
      ["-o, --out <file>", "PNG file to write (default: out/<scene>-sheet.png)"],
      ["--frame <list>", "frames or times, such as 0,30,2s (default: spread out, or in a grid the middle)"],
      "grid",
      ["--count <count>", "pictures to spread over a range (default: 12 frames, 9 values, or 4 on two axes)"],
      ["--columns <count>", "pictures in a row"],
    ],
    "The time to spread frames over": ["range", "clock"],
    Simulation: ["simulation"],
    "Each picture": ["sizing", "picture"],
    Work: ["work"],
  },
  examples: ["sheet fireworks", "sheet fireworks --seeds 12 --frame 2s", "sheet ./rain.ts --vary drops=1..9"],
  async run({ argument: scene, flags, options, reporter }) {
    const { MOST_CELLS } = await import("../features/sheet/axes.js");
    const { makeSheet } = await import("../features/sheet/sheet.js");
    const [count, columns] = ["count", "columns"].map((name) =>
      flags[name] === undefined ? undefined : parseValue(`--${name}`, wholeNumber(1, MOST_CELLS), flags[name]),
    );
    const request = { frame: flags.frame, count, columns };
    const sheet = await makeSheet(scene, options, request, reporter.context);
    const { out, bytes, width, height, cells } = sheet;
    const facts = `${formatBytes(bytes)}, ${width}x${height}, ${cells.length} picture${cells.length === 1 ? "" : "s"}`;
    if (out === "-") reporter.result(sheet, `Wrote to stdout (${facts})`, process.stderr);
    else reporter.result(sheet, `Wrote ${shortPath(out)} (${facts})`);
  },
};
