import type { Command } from "./commander.js";
import { addReportFlags, type Flags } from "./flags.js";
import { Reporter, table } from "./reporter.js";

export function addList(program: Command): void {
  addReportFlags(program.command("list").description("list the built-in scenes")).action(async (flags: Flags) => {
    const { builtinScenes } = await import("../scene/load.js");
    const { describeScenes } = await import("../render/describe-scene.js");
    const scenes = await describeScenes(builtinScenes());
    new Reporter(flags).result(
      scenes,
      table(scenes.map(({ name, size, description }) => [name, size.join("x"), description])),
    );
  });
}
