import { once } from "node:events";
import { PREVIEW_TIME_LIMIT } from "../features/preview/protocol.js";
import { wholeNumber } from "../render/recipe/option-values.js";
import { OPTIONS, parseValue } from "../render/recipe/options.js";
import { type CommandSpec, SCENE } from "./command.js";

export const preview: CommandSpec = {
  name: "preview",
  description: "play a scene in the browser, tune it, record input, and render it",
  argument: SCENE,
  flags: {
    Options: [
      ["--port <number>", "port on 127.0.0.1 (default: the same free one each time for this scene)"],
      ["--time-limit <time>", `longest that one step or draw may take (default: ${PREVIEW_TIME_LIMIT}s)`],
    ],
    Time: ["frames", "duration", "clock", "hold"],
    Simulation: ["simulation"],
    Picture: ["sizing", "picture", "grid"],
    Sound: ["audio"],
  },
  examples: ["preview asteroids", "preview ./rain.ts --port 8080 --set drops=500", "preview ./sketch.js"],
  async run({ argument: scene, flags, options: { timeLimit }, reporter }) {
    const port = flags.port === undefined ? undefined : parseValue("--port", wholeNumber(0, 65_535), flags.port);
    const { startPreview } = await import("../features/preview/preview.js");
    // As they were typed, which is how the page shows them.
    const options = Object.fromEntries(
      Object.entries(flags).filter(([name]) => name in OPTIONS && name !== "timeLimit"),
    );
    const { url, close } = await startPreview(scene, { options, port, timeLimit });
    const signal = reporter.context.signal;
    reporter.result({ url }, `Previewing ${scene} at ${url}\nOpen that in a browser. Ctrl-C stops it.`);
    await once(signal, "abort");
    await close();
    signal.throwIfAborted();
  },
};
