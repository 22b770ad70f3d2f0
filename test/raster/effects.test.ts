import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pixelAt, readPng } from "../support/decode.js";
import { framePath, renderIn, sceneFolder, stillIn } from "../support/scene.js";

test("motion blur averages in linear light, and leaves still pixels exact", async () => {
  const cwd = sceneFolder(`size: [64, 8], draw(ctx, _, { time }) {
    ctx.fillStyle = "#fff"; ctx.fillRect(0, 0, Math.round(time * 30 * 16), 4);
    ctx.fillStyle = "#123457"; ctx.fillRect(0, 4, 64, 4); }`);
  const frame = await stillIn(cwd, "--frame", 2, "--motion-blur", 2, "--shutter", 360);
  // White for half of the time is 188 in sRGB, not 128.
  expect([20, 28, 34].map((x) => pixelAt(frame, x, 0)[0])).toEqual([255, 188, 0]);
  expect(pixelAt(frame, 28, 6)).toEqual([0x12, 0x34, 0x57, 255]);
  const narrow = await stillIn(cwd, "--frame", 2, "--motion-blur", 2, "--shutter", 90);
  expect([28, 31].map((x) => pixelAt(narrow, x, 0)[0])).toEqual([255, 188]);
});

const COMET = `size: [120, 40], background: "#102030", trails: 0.4,
  init: () => ({ x: 0 }), step(state) { state.x += 2; },
  draw(ctx, { x }, { time, alpha, random }) {
    if (time > 1.5) return;
    ctx.fillStyle = "rgba(255, 200, 0, " + random.range(0.3, 1) + ")";
    ctx.arc(x - 2 * (1 - alpha), 20 + random.range(-6, 6), 5, 0, 7); ctx.fill(); }`;

test("a trail fades, and reaches the background exactly", async () => {
  const folder = await renderIn(sceneFolder(COMET), "f/", "--frames", 60);
  const reds = Array.from({ length: 10 }, (_, i) => pixelAt(readPng(framePath(folder, 45 + i)), 90, 20)[0]);
  expect(reds[1]).toBeGreaterThan(0x10);
  expect(reds).toEqual(reds.toSorted((a, b) => b - a));
  const colours = new Set(new Uint32Array(new Uint8Array(readPng(framePath(folder, 58)).data).buffer));
  expect(colours).toEqual(new Set([0xff302010]));
});

test.each([[[]], [["--motion-blur", 3]], [["--transparent", "--fps", 50]]])(
  "a frame with trails is the same in any range: %j",
  async (flags) => {
    const cwd = sceneFolder(COMET);
    const all = await renderIn(cwd, "all/", "--frames", 60, "--jobs", 2, ...flags);
    const range = await renderIn(cwd, "range/", "--start", 37, "--frames", 4, ...flags);
    for (const frame of [37, 40])
      expect(readFileSync(framePath(range, frame))).toEqual(readFileSync(framePath(all, frame)));
  },
);
