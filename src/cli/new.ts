import type { CommandSpec } from "./command.js";
import { shortPath } from "./reporter.js";

export const newScene: CommandSpec<string, { from?: string }> = {
  name: "new",
  description: "write a starter scene, or a copy of a built-in one",
  argument: ["<name>", "a name or a path; .ts is added unless it ends in .ts, .js or .mjs"],
  flags: { Options: [["--from <scene>", "copy this built-in scene's source; one of several files becomes a folder"]] },
  examples: ["new ripples", "new scenes/rain.js", "new mine --from fireworks"],
  async run({ argument: name, flags, reporter }) {
    const { newScene } = await import("../features/starter/new-scene.js");
    const { commandLine, pathArgument } = await import("../base/command-line.js");
    const path = newScene(name, flags.from);
    const { sceneStem } = await import("../scene/name.js");
    const stem = sceneStem(path);
    const scene = pathArgument(path);
    const lines = [
      `Wrote ${shortPath(path)}`,
      "\nPlay it, and see each change as you save:",
      `  ${commandLine("preview", scene)}`,
      "\nMake a GIF:",
      `  ${commandLine("render", scene, "-o", `out/${stem}.gif`, "--loop")}`,
    ];
    reporter.result({ out: path }, lines.join("\n"));
  },
};
