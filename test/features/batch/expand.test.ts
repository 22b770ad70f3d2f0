import { symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkClashes } from "../../../src/features/batch/clashes.js";
import { expandEntries } from "../../../src/features/batch/expand.js";
import { tempFolder } from "../../support/cli.js";

const entry = (out, more = {}) => ({ scene: "snow", out: [out].flat(), options: {}, each: {}, place: "p:1", ...more });
const namesOf = (...entries) => expandEntries(entries, "/project").map(({ name }) => name);

test("placeholders", () => {
  const options = { seed: "7", preset: "calm", set: { wind: 0.5 } };
  expect(namesOf(entry("{name}/{ Preset }-{seed}-{wind}-{{x}}.gif", { options, name: "hero" }))).toEqual([
    "hero/calm-7-0.5-{x}.gif",
  ]);
  expect(namesOf(entry("{tint}.gif", { each: { tint: ["#ff0000", "rgb(1, 2, 3)", [1, 2], -1] } }))).toEqual([
    "ff0000.gif",
    "rgb-1-2-3.gif",
    "1-2.gif",
    "-1.gif",
  ]);
  expect(namesOf(entry([], { each: { seed: ["007"] }, options: { format: "png" } }))).toEqual(["out/snow-7/"]);
  expect(() => namesOf(entry("{sead}.gif"))).toThrow('p:1: Unknown placeholder "sead". Did you mean "seed"?');
  expect(() => namesOf(entry("-"))).toThrow("cannot be -");
});

test("no value leads out of its folder", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(..."./\\:a {}\0") }), (value) => {
    const [{ path }] = expandEntries([entry("docs/{label}/a.gif", { each: { label: [value] } })], "/project");
    expect(dirname(dirname(path))).toBe(resolve("/project/docs"));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("too many outputs are refused without making them", () => {
  const values = Array.from({ length: 1000 }, (_, index) => index);
  expect(() => namesOf(entry("a.gif", { each: { a: values, b: values, c: values } }))).toThrow(
    "over the limit of 10000",
  );
});

test("clashes", () => {
  const folder = tempFolder({ "real/keep": "" });
  symlinkSync("real", join(folder, "link"));
  const check =
    (...entries) =>
    () =>
      checkClashes(expandEntries(entries, folder), [join(folder, "motionsim.json")]);
  const sprites = { options: { format: "sprites" } };
  expect(check(entry("real/new/a.gif"), entry("link/new/a.gif"))).toThrow("would both write");
  expect(check(entry("é.gif"), entry("e\u0301.gif"))).toThrow("would both write");
  expect(check(entry("a.gif", { each: { seed: [1, 2] } }))).toThrow("put {seed} in out");
  expect(check(entry("a.png", sprites), entry("a", sprites))).toThrow("a.json");
  expect(check(entry("motionsim.png", sprites))).toThrow("would write over");
  expect(check(entry("f/"), entry("f/frame-000001.png"))).toThrow("would both write");
  expect(check(entry("a.gif/b.gif"), entry("a.gif"))).toThrow("would both write");
  expect(check(entry("f/"), entry("f/a.gif"), entry("f/more/"))).not.toThrow();
});
