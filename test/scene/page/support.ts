import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { compileScene } from "../../../src/scene/load.js";
import { outlineScene } from "../../../src/scene/outline.js";
import { startSimulation } from "../../../src/scene/start-simulation.js";
import { resolveParams } from "../../../src/sim/params.js";
import { root, tempFolder } from "../../support/cli.js";

export const P5_1 = '<script src="https://cdnjs.cloudflare.com/ajax/libs/p5.js/1.9.4/p5.min.js"></script>';
export const P5_2 = '<script src="https://cdn.jsdelivr.net/npm/p5@2.1.0/lib/p5.min.js"></script>';

/** A folder of `files`, where `packages` are installed. */
export function project(files, packages = ["p5", "p5-v1", "matter-js"]) {
  const folder = tempFolder(files);
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const name of packages)
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name), "junction");
  // Shared, so that p5 is parsed for its powers only once.
  mkdirSync(join(root, "node_modules/.cache"), { recursive: true });
  symlinkSync(join(root, "node_modules/.cache"), join(folder, "node_modules/.cache"), "junction");
  return folder;
}

/** A PNG of 16 by 16 pixels that fades from red to `blue`. */
export function tile(blue = 255) {
  const png = new PNG({ width: 16, height: 16 });
  for (let i = 0; i < 256; i++) png.data.set([255 - i, (i % 16) * 16, blue, 255], 4 * i);
  return PNG.sync.write(png);
}

export const outline = async (path) => outlineScene({ source: await compileScene(path) });

/** Starts a page on this thread. `global` is its window. */
export async function startPage(path, { set = {}, ...spec } = {}) {
  const { source, params } = await outline(path);
  const usual = { params: resolveParams(params, set), seed: "1", input: null, width: 60, height: 40, fps: [60, 1] };
  const simulation = startSimulation(source, { ...usual, transparent: false, ...spec });
  return { simulation, global: simulation.host.global };
}

/** A page with a canvas `c`, its context `ctx`, and `code` from its second line on. */
export const canvasPage = (code, markup = "") =>
  `<canvas id="c" width="60" height="40"></canvas>${markup}<script>var ctx = c.getContext("2d");\n${code}</script>`;
