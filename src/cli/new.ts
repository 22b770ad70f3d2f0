import { basename, extname } from "node:path";
import type { Command } from "./commander.js";
import { addReportFlags, examples, type Flags } from "./flags.js";
import { Reporter, shortPath } from "./reporter.js";

export function addNew(program: Command): void {
  const command = program
    .command("new")
    .description("write a starter scene")
    .argument("<name>", "a name or a path; .ts is added unless it ends in .ts, .js or .mjs");
  addReportFlags(command)
    .addHelpText("after", examples("new ripples", "new scenes/rain.js"))
    .action(async (name: string, flags: Flags) => {
      const { newScene } = await import("../features/starter/new-scene.js");
      const { commandLine, pathArgument } = await import("../base/command-line.js");
      const path = newScene(name);
      const scene = pathArgument(path);
      const lines = [
        `Wrote ${shortPath(path)}`,
        "\nPlay it, and see each change as you save:",
        `  ${commandLine("preview", scene)}`,
        "\nMake a GIF:",
        `  ${commandLine("render", scene, "-o", `out/${basename(path, extname(path))}.gif`, "--loop")}`,
      ];
      new Reporter(flags).result({ out: path }, lines.join("\n"));
    });
}
