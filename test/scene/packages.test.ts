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

test.each(SCENES.map((scene) => [basename(scene), scene]))(
  "%s moves, in the same bytes from one worker and three",
  async (_name, scene) => {
    const renders = [];
    for (const jobs of [1, 3]) {
      const folder = tempFolder();
      const flags = ["--fps", 48, "--frames", 48, "--size", "64x48", "--jobs", jobs, "--json"];
      const { stdout } = await succeed(["render", scene, "-o", `${folder}/`, ...flags]);
      expect(JSON.parse(stdout).workers).toBe(jobs);
      const files = readdirSync(folder).map((name) => join(folder, name));
      renders.push(files.map((file) => readFileSync(file, "base64")));
      expect(new Set(files.map((file) => readPng(file).data.toString("base64"))).size).toBeGreaterThan(20);
    }
    expect(renders[1]).toEqual(renders[0]);
  },
);
