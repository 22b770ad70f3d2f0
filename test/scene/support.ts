import { join } from "node:path";
import { stateToJson } from "../../src/sim/state/inspect.js";
import { tempFolder } from "../support/cli.js";
import { startSimulation } from "../support/simulate.js";

/** Starts the scene whose source is `code`, in this process, beside other files. */
export const start = (code, files = {}, options = {}) =>
  startSimulation(join(tempFolder({ "scene.ts": code, ...files }), "scene.ts"), options);

/** The first state of a scene whose `init` is the given async expression. */
export async function firstState(expression, top = "", files = {}) {
  const simulation = await start(`${top}\nexport default { init: async () => (${expression}), draw() {} };`, files);
  return stateToJson(simulation.state);
}

/** WebAssembly with one page of `memory`, and `bump()`, which adds `step` to its first number and returns that. */
export const counterWasm = (step = 1) =>
  Buffer.from(
    [
      "0061736d01000000 0105016000017f 03020100 0503010001",
      "071102 066d656d6f72790200 0462756d700000",
      `0a1601 1400 4100 4100280200 410${step} 6a 360200 4100280200 0b`,
    ]
      .join("")
      .replaceAll(" ", ""),
    "hex",
  );
