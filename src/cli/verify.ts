import { SIMULATION_OPTIONS } from "../render/recipe/option-groups.js";
import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";
import { Reporter } from "./reporter.js";

export function addVerify(program: Command): void {
  const command = program
    .command("verify")
    .description("show that a scene is deterministic, or name the first step and state path that differ")
    .argument("<scene>", SCENE_HELP)
    .option("--jobs <count>", "workers for the run that spreads the frames (default: 3)");
  addFlags(command, "Time", ["frames", "duration", "start", "fps"]);
  addFlags(command, "Simulation", [...SIMULATION_OPTIONS, "timeLimit"]);
  addFlags(command, "Picture", ["size", "scale", "transparent"]);
  addReportFlags(command)
    .addHelpText("after", examples("verify ./rain.ts", "verify asteroids --input play.yaml --duration 60s --scale 0.5"))
    .action(async (scene: string, flags: Flags) => {
      const options = optionsOf(flags);
      const { verifyScene } = await import("../features/verify/verify.js");
      const { count } = await import("../features/golden/results.js");
      const result = await verifyScene(scene, options, interruptSignal());
      const { fault, frames, tick = 0, workers } = result;
      const reporter = new Reporter(flags);
      for (const notice of result.notices ?? []) reporter.notify(notice);
      if (fault) process.stderr.write(`error: ${result.scene}: ${fault.message}\n`);
      const span = `${count(tick, "step")} and ${count(frames, "frame")}`;
      const ways = `run twice, undrawn, out of order and on ${count(workers, "worker")}`;
      if (!fault || flags.json)
        reporter.result(result, `${result.scene} is deterministic: ${span} are the same ${ways}.`);
      process.exitCode = fault ? 1 : 0;
    });
}
