import type { Command } from "./commander.js";
import { addReportFlags, examples, type Flags, SCENE_HELP } from "./flags.js";
import { Reporter, table } from "./reporter.js";

export function addInfo(program: Command): void {
  const command = program.command("info").description("show a scene's size, rate, parameters and presets");
  addReportFlags(command.argument("<scene>", SCENE_HELP))
    .addHelpText("after", examples("info fireworks", "info ./rain.ts --json"))
    .action(async (scene: string, flags: Flags) => {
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
      new Reporter(flags).result(info, lines.join("\n"));
    });
}
