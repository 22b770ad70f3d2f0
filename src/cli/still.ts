import { when } from "../render/recipe/option-values.js";
import { parseValue, stillOptions } from "../render/recipe/options.js";
import { type CommandSpec, SCENE } from "./command.js";

export const still: CommandSpec = {
  name: "still",
  description: "render one frame to a PNG, an SVG or a PDF",
  argument: SCENE,
  flags: {
    Options: [
      ["--frame <when>", "a frame, or a time such as 2s (default: 0)"],
      ["-o, --out <file>", "file to write, ending in .png, .svg or .pdf (default: out/<scene>.png)"],
    ],
    Simulation: ["simulation", "clock", "work"],
    Picture: ["sizing", "picture", "grid"],
  },
  examples: ["still snow --frame 120", "still ./rain.ts --frame 2.5s --size 4k -o rain.png"],
  async run({ argument: scene, flags, options, reporter }) {
    const frame = stillOptions(parseValue("--frame", when, flags.frame ?? 0), options.out);
    const { renderScene } = await import("../render/render-scene.js");
    reporter.wrote(await renderScene(scene, { ...options, ...frame }, reporter.context));
  },
};
