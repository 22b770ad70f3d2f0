import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { CASES, CELL, COLUMNS, size } from "../scenes/canvas-interface.js";
import { launchBrowser } from "../support/browser.js";
import { root, succeed, tempFolder, testScene } from "../support/cli.js";
import { readPng } from "../support/decode.js";

const scene = testScene("canvas-interface");

async function drawInChromium() {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const [{ text }] = buildSync({ entryPoints: [scene], bundle: true, globalName: "cases", write: false }).outputFiles;
    await page.addScriptTag({ content: text });
    const font = readFileSync(join(root, "fonts/JetBrainsMono-Regular.ttf"), "base64");
    const url = await page.evaluate(async (data) => {
      document.fonts.add(await new FontFace("Face", `url(data:font/ttf;base64,${data})`).load());
      const canvas = Object.assign(document.createElement("canvas"), { width: cases.size[0], height: cases.size[1] });
      cases.draw(canvas.getContext("2d"));
      return canvas.toDataURL();
    }, font);
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  } finally {
    await browser.close();
  }
}

/** A cell's premultiplied levels, each the mean over one stage unit. */
function cellOf({ width, data }, index) {
  const scale = width / size[0];
  const levels = new Float64Array(4 * CELL * CELL);
  const [left, top] = [index % COLUMNS, Math.floor(index / COLUMNS)].map((cell) => cell * CELL * scale);
  for (let y = 0; y < CELL * scale; y++) {
    for (let x = 0; x < CELL * scale; x++) {
      const [from, to] = [
        4 * ((top + y) * width + left + x),
        4 * (Math.floor(y / scale) * CELL + Math.floor(x / scale)),
      ];
      for (let c = 0; c < 4; c++) levels[to + c] += (data[from + c] * (c < 3 ? data[from + 3] / 255 : 1)) / scale ** 2;
    }
  }
  return levels;
}

test("a scene draws the whole Canvas 2D interface as Chromium does, at scales 1 and 2", async () => {
  const cwd = tempFolder();
  const reference = await drawInChromium();
  const unlike = [];
  for (const scale of [1, 2]) {
    await succeed(["still", scene, "--transparent", "--scale", scale, "-o", "still.png"], { cwd });
    const picture = readPng(join(cwd, "still.png"));
    for (const [index, [name]] of CASES.entries()) {
      const [expected, actual] = [cellOf(reference, index), cellOf(picture, index)];
      expect(Math.max(...expected), name).toBeGreaterThan(50);
      const error = Math.sqrt(expected.reduce((sum, level, i) => sum + (level - actual[i]) ** 2, 0) / expected.length);
      // The browser hints its text, and edges are smoothed a little differently at each scale.
      if (error > (name.startsWith("text") ? 20 : scale === 1 ? 1 : 5)) unlike.push(`${name} at ${scale}: ${error}`);
    }
  }
  expect(unlike).toEqual([]);
});
