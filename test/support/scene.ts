import { join } from "node:path";
import { succeed, tempFolder } from "./cli.js";
import { readPng } from "./decode.js";

/** Writes `export default { ...fields }` as scene.ts in a new folder, with other files, and returns the folder. */
export const sceneFolder = (fields, files = {}, preamble = "") =>
  tempFolder({ "scene.ts": `${preamble}\nexport default {\n${fields}\n};\n`, ...files });

/** Renders the folder's scene to `out` through the CLI, and returns that path. */
export async function renderIn(cwd, out, ...flags) {
  await succeed(["render", "scene.ts", "-o", out, ...flags], { cwd });
  return join(cwd, out);
}

/** One decoded frame of the folder's scene. */
export async function stillIn(cwd, ...flags) {
  await succeed(["still", "scene.ts", "-o", "still.png", ...flags], { cwd });
  return readPng(join(cwd, "still.png"));
}

export const framePath = (folder, frame) => join(folder, `frame-${String(frame).padStart(6, "0")}.png`);
