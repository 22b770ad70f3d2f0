import {
  CLOCK_OPTIONS,
  GRID_OPTIONS,
  PICTURE_OPTIONS,
  SIMULATION_OPTIONS,
  WORK_OPTIONS,
} from "../render/recipe/option-groups.js";
import { parseValue, stillOptions, when } from "../render/recipe/options.js";
import type { Command } from "./commander.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";
import { Reporter } from "./reporter.js";

export function addStill(program: Command): void {
  const command = program
    .command("still")
    .description("render one frame to a PNG, an SVG or a PDF")
    .argument("<scene>", SCENE_HELP)
    .option("--frame <when>", "a frame, or a time such as 2s", "0")
    .option("-o, --out <file>", "file to write, ending in .png, .svg or .pdf (default: out/<scene>.png)");
  addFlags(command, "Simulation", [...SIMULATION_OPTIONS, ...CLOCK_OPTIONS, ...WORK_OPTIONS]);
  addFlags(command, "Picture", [...PICTURE_OPTIONS, ...GRID_OPTIONS]);
  addReportFlags(command)
    .addHelpText("after", examples("still snow --frame 120", "still ./rain.ts --frame 2.5s --size 4k -o rain.png"))
    .action(async (scene: string, flags: Flags) => {
      const given = optionsOf(flags);
      const options = { ...given, ...stillOptions(parseValue("--frame", when, flags.frame), given.out) };
      const reporter = new Reporter(flags);
      const { renderScene } = await import("../render/render-scene.js");
      reporter.wrote(await renderScene(scene, options, reporter.context).finally(() => reporter.clear()));
    });
}
