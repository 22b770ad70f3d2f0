import { once } from "node:events";
import { PREVIEW_TIME_LIMIT } from "../features/preview/protocol.js";
import { CLOCK_OPTIONS, GRID_OPTIONS, PICTURE_OPTIONS, SIMULATION_OPTIONS } from "../render/recipe/option-groups.js";
import { OPTIONS, parseValue, wholeNumber } from "../render/recipe/options.js";
import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";
import { Reporter } from "./reporter.js";

export function addPreview(program: Command): void {
  const command = program
    .command("preview")
    .description("play a scene in the browser, tune it, record input, and render it")
    .argument("<scene>", SCENE_HELP)
    .option("--port <number>", "port on 127.0.0.1 (default: the same free one each time for this scene)")
    .option("--time-limit <time>", `longest that one step or draw may take (default: ${PREVIEW_TIME_LIMIT}s)`);
  addFlags(command, "Time", ["frames", "duration", ...CLOCK_OPTIONS, "hold"]);
  addFlags(command, "Simulation", SIMULATION_OPTIONS);
  addFlags(command, "Picture", [...PICTURE_OPTIONS, ...GRID_OPTIONS]);
  addFlags(command, "Sound", ["audio"]);
  addReportFlags(command)
    .addHelpText(
      "after",
      examples(
        "preview asteroids",
        "preview ./rain.ts --port 8080 --set drops=500",
        "preview ./sketch.js --speed 0.25",
      ),
    )
    .action(async (scene: string, flags: Flags) => {
      const { timeLimit } = optionsOf(flags);
      const port = flags.port === undefined ? undefined : parseValue("--port", wholeNumber(0, 65_535), flags.port);
      const { startPreview } = await import("../features/preview/preview.js");
      // As they were typed, which is how the page shows them.
      const options = Object.fromEntries(
        Object.entries(flags).filter(([name]) => name in OPTIONS && name !== "timeLimit"),
      );
      const { url, close } = await startPreview(scene, { options, port, timeLimit });
      const signal = interruptSignal();
      new Reporter(flags).result({ url }, `Previewing ${scene} at ${url}\nOpen that in a browser. Ctrl-C stops it.`);
      await once(signal, "abort");
      await close();
      signal.throwIfAborted();
    });
}
