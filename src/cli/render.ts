import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import {
  addFlags,
  addReportFlags,
  examples,
  type Flags,
  optionsOf,
  PICTURE_FLAGS,
  SCENE_HELP,
  SIMULATION_FLAGS,
} from "./flags.js";
import { Reporter } from "./reporter.js";

export function addRender(program: Command): void {
  const command = program.command("render").description("render an animation").argument("<scene>", SCENE_HELP);
  addFlags(command, "Output", ["out", "format", "quality", "maxSize", "mute"]);
  addFlags(command, "Time", ["frames", "duration", "start", "fps", "loop"]);
  addFlags(command, "Simulation", SIMULATION_FLAGS);
  addFlags(command, "Picture", PICTURE_FLAGS);
  addFlags(command, "Animated images", ["plays", "colors", "dither", "lossy", "matte"]);
  addFlags(command, "Work", ["jobs", "timeLimit"]);
  command.optionsGroup("Work:").option("--resume", "go on from the finished chunks of an interrupted run");
  addReportFlags(command.optionsGroup("Options:"))
    .addHelpText(
      "after",
      examples(
        "render fireworks --frames 300",
        "render snow -o docs/snow.gif --duration 4s --loop --max-size 2MB",
        "render ./rain.ts -o frames/ --size 1080p --fps 60 --set drops=500",
      ),
    )
    .action(async (scene: string, flags: Flags & { resume?: boolean }) => {
      const options = optionsOf(flags);
      const reporter = new Reporter(flags);
      const { renderScene } = await import("../render/render-scene.js");
      const controls = { signal: interruptSignal(), notify: reporter.notify, onProgress: reporter.progress };
      const rendering = renderScene(scene, options, { ...controls, resume: flags.resume, mayBlock: true });
      reporter.wrote(await rendering.finally(() => reporter.clear()));
    });
}
