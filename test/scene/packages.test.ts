import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { root, succeed, tempFolder } from "../support/cli.js";
import { readPng } from "../support/decode.js";

const NAMES = ["planck", "cannon", "gsap", "d3-timer", "chart", "rough", "matter-render"];
const SCENES = [join(root, "examples/tower.ts"), ...NAMES.map((name) => join(root, `test/scene/packages/${name}.js`))];
/** One second at a few frames a second, in a few pixels. */
const FLAGS = ["--fps", 6, "--frames", 6, "--size", "64x48"];

test.each(SCENES.map((scene) => [basename(scene), scene]))("%s passes verify", async (_name, scene) => {
  const { stdout, stderr } = await succeed(["verify", scene, ...FLAGS, "--jobs", 1]);
  expect([stdout, stderr]).toEqual([expect.stringContaining("is deterministic"), ""]);
});

test("each gives the same bytes for --jobs 1 and 3, and moves", async () => {
  const outputs = SCENES.map((scene, i) => ({ scene, out: `${i}/`, fps: 24, frames: 24, size: "64x48" }));
  const renders = [];
  for (const jobs of [1, 3]) {
    const cwd = tempFolder({ "motionsim.yaml": JSON.stringify({ version: 1, outputs }) });
    await succeed(["batch", "--jobs", jobs], { cwd });
    const files = outputs.map(({ out }) => readdirSync(join(cwd, out)).map((name) => join(cwd, out, name)));
    renders.push(files.map((frames) => frames.map((file) => readFileSync(file, "base64"))));
    for (const [i, frames] of files.entries()) {
      const pictures = new Set(frames.map((file) => readPng(file).data.toString("base64")));
      expect(pictures.size, SCENES[i]).toBeGreaterThan(20);
    }
  }
  expect(renders[1]).toEqual(renders[0]);
});
