import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { frames, simulate } from "motionsim";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { root, tempFolder } from "../support/cli.js";
import { codeBlocks, sceneBlocks } from "./code-blocks.js";

/** The files that a sample may name as assets. */
const ASSETS = {
  "logo.png": PNG.sync.write({ width: 8, height: 8, data: Buffer.alloc(256, 200) }),
  "title.ttf": readFileSync(join(root, "fonts/Inter-Bold.ttf")),
  "pop.wav": execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine=d=0.1", "-f", "wav", "-"]),
};

test("the docs have scenes", () => expect(sceneBlocks.length).toBeGreaterThan(5));

test.each(sceneBlocks)("the scene at $page:$line draws something", async ({ code }) => {
  const folder = tempFolder({ ...ASSETS, "scene.ts": code });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  const colors = new Set();
  for await (const { data } of frames(join(folder, "scene.ts"), { fps: 2, frames: 6, size: "180p" })) {
    for (const pixel of new Uint32Array(data.buffer)) colors.add(pixel);
  }
  expect(colors.size).toBeGreaterThan(1);
});

test("the input script of the scene API does what the page says", async () => {
  const { code } = codeBlocks("docs/input-scripts.md").find(({ file }) => file === "play.yaml");
  const recorder =
    "export default { init: () => [], step: (seen, c) => seen.push({ ...c.pointer, keys: [...c.keys] }), draw() {} }";
  const folder = tempFolder({ "play.yaml": code, "scene.js": recorder });
  const { state } = await simulate(join(folder, "scene.js"), { input: join(folder, "play.yaml"), duration: 3 });
  expect(state[30]).toEqual({ x: 250, y: 140, down: true, keys: [] });
  expect(state[60]).toEqual({ x: 400, y: 80, down: false, keys: ["ArrowUp"] });
});
