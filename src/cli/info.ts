import { type CommandSpec, SCENE } from "./command.js";
import { table } from "./reporter.js";

export const info: CommandSpec = {
  name: "info",
  description: "show a scene's size, rate, parameters and presets",
  argument: SCENE,
  examples: ["info fireworks", "info ./rain.ts --json"],
  async run({ argument: scene, reporter }) {
    const { describeRange, describeScenes } = await import("../render/describe-scene.js");
    const [info] = await describeScenes([scene]);
    const { name, description, size, rate, duration, period } = info;
    const section = (title: string, rows: string[][]) =>
      rows.length ? [`\n${title}:\n${table(rows).replace(/^/gm, "  ")}`] : [];
    const params = Object.entries(info.params).map(([key, param]) => [
      key,
      String(param.default),
      describeRange(param),
      param.help ?? "",
    ]);
    const presets = Object.entries(info.presets).map(([key, values]) => [
      key,
      Object.entries(values)
        .map((entry) => entry.join("="))
        .join(" "),
    ]);
    const lines = [
      description ? `${name}: ${description}` : name,
      `${size.join("x")}, ${rate} steps a second, ${duration} s long${period ? `, repeats every ${+period.toFixed(3)} s` : ""}`,
      ...section("Parameters (--set name=value)", params),
      ...section("Presets (--preset name)", presets),
    ];
    reporter.result(info, lines.join("\n"));
  },
};
