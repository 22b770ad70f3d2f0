import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FORMAT_NAMES } from "../../src/encode/encoding.js";
import { loadScene } from "../../src/render/load-scene.js";
import { SizeBudget } from "../../src/render/max-size/budget.js";
import { sizeSteps } from "../../src/render/max-size/steps.js";
import { outlineHere } from "../../src/render/outline-here.js";
import { resolveOutput } from "../../src/render/recipe/resolve-output.js";
import { parseRecipe } from "../../src/render/recipe/schema.js";
import { marker } from "../encode/support.js";
import { fail, succeed, tempFolder } from "../support/cli.js";
import { probe } from "../support/decode.js";

const busy = ["--set", "plasma=true", "--frames", 31];

async function renderJson(cwd, out, ...args) {
  const { stdout, stderr } = await succeed(["render", marker, ...busy, "-o", out, "--json", ...args], { cwd });
  return { ...JSON.parse(stdout), stderr };
}

test.each(["gif", "mp4", "webp", "apng", "webm", "mov", "sprites"])("%s steps down until it fits", async (format) => {
  const [cwd, out] = [tempFolder(), `a.${format === "sprites" ? "png" : format}`];
  const limit = Math.floor((await renderJson(cwd, out, "--format", format)).bytes * 0.6);
  const { recipe, duration, stderr } = await renderJson(cwd, out, "--format", format, "--max-size", limit);
  expect(statSync(join(cwd, out)).size).toBeLessThanOrEqual(limit);
  expect(recipe.encoding.squeeze).toBeGreaterThan(0);
  expect(duration).toBeCloseTo(31 / 30, 9);
  expect(stderr).toMatch(/To fit in .*: quality down \d/);
  expect(readdirSync(cwd).filter((name) => name.startsWith("."))).toEqual([]);
});

test("a file that fits is the one that it would be without a budget", async () => {
  const cwd = tempFolder();
  await renderJson(cwd, "free.gif", "--colors", 16);
  const budget = ["--max-size", statSync(join(cwd, "free.gif")).size, "--jobs", 1];
  const { stderr } = await renderJson(cwd, "bound.gif", "--colors", 16, ...budget);
  expect(stderr).not.toContain("To fit");
  expect(readFileSync(join(cwd, "bound.gif")).equals(readFileSync(join(cwd, "free.gif")))).toBe(true);
});

test("rate and size give way, length does not, and the stamp makes the same file again", async () => {
  const cwd = tempFolder();
  const { stderr, width, frames } = await renderJson(cwd, "a.mov", "--max-size", "6kB", "--jobs", 1);
  expect(stderr).toMatch(/quality down 4 steps, 9.68 fps, \d+x\d+/);
  const { streams, format } = probe(join(cwd, "a.mov"));
  expect(streams).toMatchObject([{ width, nb_read_frames: "10" }]);
  expect(Number(format.duration)).toBeCloseTo(31 / 30, 2);
  expect(JSON.parse(format.tags.comment).recipe).toMatchObject({ width, frames, fps: [300, 31] });
  await succeed(["reproduce", "a.mov", "--scene", marker, "-o", "b.mov"], { cwd });
  expect(readFileSync(join(cwd, "b.mov")).equals(readFileSync(join(cwd, "a.mov")))).toBe(true);
});

test("when nothing fits, nothing is written", async () => {
  const cwd = tempFolder({ "a.gif": "older" });
  const stderr = await fail(1, ["render", marker, ...busy, "-o", "a.gif", "--max-size", "500"], { cwd });
  expect(stderr).toMatch(/does not fit in 500 B: at the lowest step/);
  expect(readdirSync(cwd)).toEqual(["a.gif"]);
  expect(readFileSync(join(cwd, "a.gif"), "utf8")).toBe("older");
});

describe("the size steps", async () => {
  const scene = await loadScene(marker, outlineHere);
  const side = fc.integer({ min: 1, max: 900 });
  const recipes = fc
    .record({
      format: fc.constantFrom(...FORMAT_NAMES.filter((name) => !["still", "svg", "pdf"].includes(name))),
      frames: fc.integer({ min: 1, max: 300 }),
      fps: fc.constantFrom([5, 1], [25, 1], [30_000, 1001], [60, 1]),
      size: fc.record({ width: side, height: side }),
      loop: fc.constantFrom(undefined, "fade", "pingpong"),
    })
    .map(async (options) => (await resolveOutput(scene, options, "/nowhere")).recipe);

  test("gives up one thing at a time, in order, and never length", async () => {
    const property = fc.asyncProperty(recipes, async (resolving) => {
      const recipe = await resolving;
      const steps = sizeSteps(recipe);
      const kinds = steps.slice(1).map((step, index) => {
        const above = steps[index];
        expect(parseRecipe(step)).toEqual(step);
        expect(step.frames * step.fps[1] * recipe.fps[0]).toBe(recipe.frames * recipe.fps[1] * step.fps[0]);
        const lower = [
          step.encoding.squeeze > above.encoding.squeeze,
          step.frames < above.frames,
          step.width * step.height < above.width * above.height,
        ];
        expect(lower.filter(Boolean)).toHaveLength(1);
        return lower.indexOf(true);
      });
      expect(kinds).toEqual([...kinds].sort());
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("ends within the limit, in few renders, whatever law the sizes follow", async () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const laws = fc.record({ perSqueeze: between(0.6, 0.95), byFrames: between(0.3, 1), byPixels: between(0.4, 1) });
    const property = fc.asyncProperty(
      recipes,
      laws,
      between(0.5, 2),
      between(0, 1),
      async (resolving, law, bias, share) => {
        const recipe = await resolving;
        const trueSize = ({ encoding, frames, width, height }) =>
          law.perSqueeze ** encoding.squeeze * frames ** law.byFrames * (width * height) ** law.byPixels;
        const least = trueSize(sizeSteps(recipe).at(-1));
        const budget = new SizeBudget(recipe, least + share * (trueSize(recipe) - least));
        await budget.plan(async (step) => ({ pictures: bias * trueSize(step), sound: 0 }));
        let renders = 1;
        for (; trueSize(budget.recipe) > budget.limit; renders++) budget.lower(trueSize(budget.recipe));
        expect(renders).toBeLessThanOrEqual(4);
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

test("a budget gives up little more than it has to, by the real sizes of the steps around it", async () => {
  const cwd = tempFolder();
  const limit = Math.floor((await renderJson(cwd, "free.gif")).bytes / 3);
  expect((await renderJson(cwd, "bound.gif", "--max-size", limit)).bytes / limit).toBeGreaterThan(0.6);
});
