import { join } from "node:path";
import { expect, test } from "vitest";
import { skia } from "../../../src/raster/canvas.js";
import { root, succeed } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import { framePath } from "../../support/scene.js";
import { CELL, cellScene, cutCells, ink } from "./cells.js";

const TEXT = '"Hexagon moves"';
/** At ten frames a second, `time` is a tenth of a pixel a frame. */
const CELLS = {
  down: `ctx.font = "13.4px sans-serif"; ctx.fillText(${TEXT}, 10, 40 + time)`,
  middle: `ctx.font = "17px serif"; ctx.textBaseline = "middle"; ctx.fillText(${TEXT}, 10, 40 + time)`,
  translated: `ctx.font = "bold 7px monospace"; ctx.translate(0, time); ctx.scale(3, 3); ctx.fillText(${TEXT}, 3, 13)`,
  stroked: `ctx.font = "24px serif"; ctx.lineWidth = 3; ctx.strokeText(${TEXT}, 10, 40 + time)`,
  flipped: `ctx.font = "15px serif"; ctx.translate(200, 30 + time); ctx.rotate(Math.PI); ctx.fillText(${TEXT}, 0, 0)`,
  styled: `ctx.font = "small-caps 20px serif"; ctx.letterSpacing = "4px"; ctx.wordSpacing = "20px"; ctx.save();
    ctx.textAlign = "right"; ctx.imageSmoothingEnabled = false; ctx.globalAlpha = 0.7;
    ctx.fillText(${TEXT}, 230, 40 + time, 200); ctx.restore()`,
  shadow: `ctx.font = "20px serif"; ctx.shadowColor = "#fff"; ctx.shadowOffsetX = 900; ctx.fillText(${TEXT}, -890, 40 + time)`,
  long: `ctx.font = "20px serif"; ctx.fillText(${TEXT}.repeat(500), -9000, 40 + time)`,
  right: `ctx.font = "bold 40px sans-serif"; ctx.fillText("I", 10 + time, 40)`,
  upright: `ctx.font = "8px sans-serif"; ctx.translate(40 + time, 66); ctx.rotate(-Math.PI / 2); ctx.fillText(${TEXT}, 0, 0)`,
};

test("text moves by parts of a pixel without changing, and is as crisp as the library's on the grid", async () => {
  const cwd = cellScene(CELLS);
  // Some desktops set this, and it would make letters heavier.
  const env = { FREETYPE_PROPERTIES: "autofitter:no-stem-darkening=0" };
  await succeed(["render", "scene.ts", "-o", "frames/", "--fps", 10, "--frames", 11, "--jobs", 1], { cwd, env });
  const folder = join(cwd, "frames");
  const frames = Array.from({ length: 11 }, (_, frame) => cutCells(CELLS, readPng(framePath(folder, frame))));
  for (const name of Object.keys(CELLS)) {
    const [along, across] = name === "right" || name === "upright" ? "xy" : "yx";
    const path = frames.map((cells) => ink(cells[name]));
    expect(path[10][along] - path[0][along], name).toBeCloseTo(1, 2);
    for (let frame = 1; frame <= 10; frame++) {
      const [before, after] = [path[frame - 1], path[frame]];
      const step = after[along] - before[along];
      // Along the line, the library takes quarter steps, and its contrast curve moves the ink a little more.
      expect(Math.abs(step - 0.1), `${name} ${frame}`).toBeLessThan(name === "right" ? 0.4 : 0.1);
      expect(Math.abs(after[across] - before[across]), `${name} ${frame}`).toBeLessThan(0.15);
      expect(after.amount / before.amount, `${name} ${frame}`).toBeCloseTo(1, 1);
    }
  }
  expect(new Set(frames.map(({ right }) => ink(right).x)).size).toBe(5);

  skia.GlobalFonts.registerFromPath(join(root, "fonts/Inter-Regular.ttf"), "reference");
  const ctx = skia.createCanvas(CELL.width, CELL.height).getContext("2d");
  ctx.fillRect(0, 0, CELL.width, CELL.height);
  Object.assign(ctx, { font: "13.4px reference", fillStyle: "#fff" }).fillText(JSON.parse(TEXT), 10, 40);
  expect(frames[0].down.equals(Buffer.from(ctx.getImageData(0, 0, CELL.width, CELL.height).data))).toBe(true);
});
