import { parseArgs } from "node:util";
import { printContests } from "./contest.js";

const { values } = parseArgs({
  options: {
    scenes: { type: "string" },
    format: { type: "string" },
    size: { type: "string" },
    frames: { type: "string", default: "300" },
  },
});
await printContests(
  values.format,
  values.scenes.split(",").map((scene) => ({ ...values, scene })),
);
