import { CLOCK_OPTIONS, RANGE_OPTIONS, SIMULATION_OPTIONS } from "../render/recipe/option-groups.js";
import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";

export function addTrace(program: Command): void {
  const command = program
    .command("trace")
    .description("print each frame's state as a line of JSON")
    .argument("<scene>", SCENE_HELP);
  addFlags(command, "Time", [...RANGE_OPTIONS, ...CLOCK_OPTIONS]);
  addFlags(command, "Simulation", [...SIMULATION_OPTIONS, "fields", "timeLimit"]);
  addFlags(command, "Accepted as in render, with no effect on the state", ["size", "scale", "jobs"]);
  addReportFlags(command)
    .addHelpText("after", examples("trace spring --frames 60", "trace snow --seed 7 | jq -r .hash"))
    .action(async (scene: string, flags: Flags) => {
      const { traceScene } = await import("../render/trace-scene.js");
      const { pipeline } = await import("node:stream/promises");
      await pipeline(traceScene(scene, optionsOf(flags), interruptSignal()), process.stdout, { end: false });
    });
}
