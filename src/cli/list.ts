import type { CommandSpec } from "./command.js";
import { table } from "./reporter.js";

export const list: CommandSpec = {
  name: "list",
  description: "list the built-in scenes",
  async run({ reporter }) {
    const { builtinScenes } = await import("../scene/load.js");
    const { describeScenes } = await import("../render/describe-scene.js");
    const scenes = await describeScenes(builtinScenes());
    reporter.result(scenes, table(scenes.map(({ name, size, description }) => [name, size.join("x"), description])));
  },
};
