import { once } from "node:events";
import { CLOCK_OPTIONS, PICTURE_OPTIONS, SIMULATION_OPTIONS } from "../render/recipe/option-groups.js";
import { parseValue, wholeNumber } from "../render/recipe/options.js";
import type { Command } from "./commander.js";
import { interruptSignal } from "./failure.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";
import { Reporter } from "./reporter.js";

/** Seconds. Someone is watching, so an endless loop is reported sooner than in a render. */
const TIME_LIMIT = 5;

export function addPreview(program: Command): void {
  const command = program
    .command("preview")
    .description("play a scene in the browser, tune it, and record input")
    .argument("<scene>", SCENE_HELP)
    .option("--port <number>", "port on 127.0.0.1 (default: any free one)")
    .option("--time-limit <time>", `longest that one step or draw may take (default: ${TIME_LIMIT}s)`);
  addFlags(command, "Time", ["frames", "duration", ...CLOCK_OPTIONS]);
  addFlags(command, "Simulation", SIMULATION_OPTIONS);
  addFlags(command, "Picture", PICTURE_OPTIONS);
  addReportFlags(command)
    .addHelpText("after", examples("preview asteroids", "preview ./rain.ts --port 8080 --set drops=500"))
    .action(async (scene: string, flags: Flags & { input?: string }) => {
      const { timeLimit = TIME_LIMIT } = optionsOf(flags);
      const port = parseValue("--port", wholeNumber(0, 65_535), flags.port ?? 0);
      const { PAGE_OPTIONS } = await import("../features/preview/protocol.js");
      const { startPreview } = await import("../features/preview/preview.js");
      const choice = {
        options: Object.fromEntries(PAGE_OPTIONS.map((name) => [name, flags[name]])),
        script: flags.input,
      };
      const { url, close } = await startPreview(scene, { choice, port, timeLimit });
      const signal = interruptSignal();
      new Reporter(flags).result({ url }, `Previewing ${scene} at ${url}\nOpen that in a browser. Ctrl-C stops it.`);
      await once(signal, "abort");
      await close();
      signal.throwIfAborted();
    });
}
