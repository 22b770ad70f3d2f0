import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { spriteLayout } from "../../src/encode/sprites/layout.js";
import { fail, succeed, tempFolder } from "../support/cli.js";
import { readPng } from "../support/decode.js";
import { marker, render, trueFrames } from "./support.js";

test.each([[["--frames", 1]], [["--frames", 7, "--size", "33x21"]], [["--frames", 203, "--transparent"]]])(
  "the atlas finds every frame on the sheet: %j",
  async (args) => {
    const [expected, path] = await Promise.all([trueFrames(args), render("run.png", [...args, "--format", "sprites"])]);
    const sheet = readPng(path);
    const { meta, frames, animations } = JSON.parse(readFileSync(path.replace(/png$/, "json"), "utf8"));
    expect(meta).toMatchObject({ image: "run.png", size: { w: sheet.width, h: sheet.height }, fps: 30 });
    expect(animations.run).toHaveLength(expected.length);
    for (const [index, name] of animations.run.entries()) {
      const { x, y, w, h } = frames[name].frame;
      const start = (row) => 4 * ((y + row) * sheet.width + x);
      const rows = Array.from({ length: h }, (_, row) => sheet.data.subarray(start(row), start(row) + 4 * w));
      expect(Buffer.concat(rows).equals(expected[index].data), name).toBe(true);
    }
  },
);

test("the sheet is the same from any number of workers", async () => {
  const [one, three] = await Promise.all(
    [1, 3].map((jobs) => render("a.png", ["--format", "sprites", "--frames", 203, "--jobs", jobs])),
  );
  expect(readFileSync(one).equals(readFileSync(three))).toBe(true);
});

test("it replaces its own atlas, and refuses another file, stdout and too large a sheet", async () => {
  const cwd = tempFolder({ "package.json": "{}" });
  const args = ["render", marker, "--format", "sprites", "-o"];
  expect(await fail(2, [...args, "package.png"], { cwd })).toContain("package.json");
  expect(await fail(2, [...args, "-"], { cwd })).toContain("several files");
  expect(await fail(2, [...args, "a.png", "--size", "8k"], { cwd })).toContain("16384");
  expect(readdirSync(cwd)).toEqual(["package.json"]);
  for (const frames of [3, 2]) await succeed([...args, "a.png", "--frames", frames], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "a.json"), "utf8")).animations.a).toHaveLength(2);
});

test("a layout holds its frames within the limit, with no empty row", () => {
  const side = fc.integer({ min: 1, max: 8192 });
  const property = fc.property(side, side, fc.nat(), (width, height, pick) => {
    const frames = 1 + (pick % (Math.floor(16384 / width) * Math.floor(16384 / height)));
    const { columns, rows } = spriteLayout({ width, height, frames });
    expect(Math.max(columns * width, rows * height)).toBeLessThanOrEqual(16384);
    expect(rows).toBe(Math.ceil(frames / columns));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
