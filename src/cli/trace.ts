import { type CommandSpec, SCENE } from "./command.js";

export const trace: CommandSpec = {
  name: "trace",
  description: "print each frame's state as a line of JSON",
  argument: SCENE,
  flags: {
    Time: ["range", "clock"],
    Simulation: ["simulation", "fields", "timeLimit"],
    "Accepted as in render, with no effect on the state": ["sizing", "jobs"],
  },
  examples: ["trace spring --frames 60", "trace snow --seed 7 | jq -r .hash"],
  async run({ argument: scene, options, reporter }) {
    const { traceScene } = await import("../render/trace-scene.js");
    const { pipeline } = await import("node:stream/promises");
    await pipeline(traceScene(scene, options, reporter.context.signal), process.stdout, { end: false });
  },
};
