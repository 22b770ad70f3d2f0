import { type CommandSpec, SCENE } from "./command.js";

export const verify: CommandSpec = {
  name: "verify",
  description: "show that a scene is deterministic, or name the first step and state path that differ",
  argument: SCENE,
  flags: {
    Options: [["--jobs <count>", "workers for the run that spreads the frames (default: 3)"]],
    Time: ["range", "fps"],
    Simulation: ["simulation", "timeLimit"],
    Picture: ["sizing", "transparent"],
  },
  examples: ["verify ./rain.ts", "verify asteroids --input play.yaml --duration 60s --scale 0.5"],
  async run({ argument: scene, flags, options, reporter }) {
    const { verifyScene } = await import("../features/verify/verify.js");
    const { count } = await import("../features/golden/results.js");
    const result = await verifyScene(scene, options, reporter.context.signal);
    const { fault, frames, tick = 0, workers } = result;
    for (const notice of result.notices ?? []) reporter.notify(notice);
    if (fault) process.stderr.write(`error: ${result.scene}: ${fault.message}\n`);
    const span = `${count(tick, "step")} and ${count(frames, "frame")}`;
    const ways = `run twice, undrawn, out of order and on ${count(workers, "worker")}`;
    if (!fault || flags.json)
      reporter.result(result, `${result.scene} is deterministic: ${span} are the same ${ways}.`);
    process.exitCode = fault ? 1 : 0;
  },
};
