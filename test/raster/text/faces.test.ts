import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { skia } from "../../../src/raster/canvas.js";
import { parseFont } from "../../../src/raster/text/css-font.js";
import { matchFaces } from "../../../src/raster/text/faces.js";
import { FontSet } from "../../../src/raster/text/font-set.js";
import { root } from "../../support/cli.js";
import { stillIn } from "../../support/scene.js";
import { cellScene, cutCells, ink, same, write } from "./cells.js";

const draw = async (cells, options) => cutCells(cells, await stillIn(cellScene(cells, options)));
const fontFile = (name) => readFileSync(join(root, "fonts", name));

test("the bundled fonts cover a physics caption, with each mark above its letter", async () => {
  const fonts = ["sans-serif", "serif", "monospace"].flatMap((family) =>
    ["", "bold ", "italic "].map((style) => `${style}40px ${family}`),
  );
  const pairs = fonts.flatMap((font) =>
    ["θ̇", "v⃗", "φ̈", font.includes("italic") ? "q̂" : "𝑥̇"].map((text) => [font, text, [...text][0]]),
  );
  const symbols = [..."∇∝ℏℒ∮⊗≪⟨ℝ☉⇌"];
  const cells = await draw(
    Object.fromEntries([
      ...symbols.map((symbol) => [symbol, write("40px sans-serif", symbol)]),
      ...pairs.flatMap(([font, ...texts]) => texts.map((text) => [font + text, write(font, text)])),
    ]),
  );
  expect(new Set(symbols.map((symbol) => ink(cells[symbol]).amount)).size).toBe(symbols.length);
  for (const symbol of symbols) expect(ink(cells[symbol]).amount, symbol).toBeGreaterThan(40);
  for (const [font, marked, plain] of pairs) {
    const [mark, letter] = [ink(cells[font + marked], cells[font + plain]), ink(cells[font + plain])];
    const lean = font.includes("italic") ? 0.2 * (letter.y - mark.y) : 0;
    expect(Math.abs(mark.x - lean - letter.x), font + marked).toBeLessThan(4.5);
    expect(letter.y - mark.y, font + marked).toBeGreaterThan(12);
  }
});

test("a font list gives the family, weight and style asked for, in its order", async () => {
  const weights = { "sans-serif": [100, 900], monospace: [100, 800], serif: [400, 700] };
  const ladders = Object.entries(weights).map(([family, [from, to]]) =>
    Array.from({ length: (to - from) / 100 + 1 }, (_, step) => `${from + 100 * step} 40px ${family}`),
  );
  const equal = [
    ["40px sans-serif", "40px Arial", "40px 'Helvetica Neue', serif", "40px Nowhere", "40px 'DejaVu Sans'"],
    ["40px sans-serif", "40px Inter, own", "40px Inter, monospace", "40px system-ui"],
    ["40px serif", "40px Georgia", "40px Nowhere, 'Times New Roman', sans-serif", "40px 'DejaVu Serif'"],
    ["40px monospace", "40px courier", "40px 'DejaVu Sans Mono'", "40px OWN, Inter"],
    ["24px serif", "x-large serif", "18pt/2 serif"],
    ["54.6px sans-serif", "10ex sans-serif"],
  ];
  const italics = Object.keys(weights).map((family) => `italic 40px ${family}`);
  const fonts = [...ladders.flat(), ...equal.flat(), ...italics, "10px sans-serif"];
  const cells = await draw(
    {
      ...Object.fromEntries(fonts.map((font) => [font, write(font, "Hag 12")])),
      unset: 'ctx.fillText("Hag 12", 10, 50)',
      controls: write("40px serif", "H\x01ag 12\ud83d"),
    },
    { fields: 'assets: { Own: "own.ttf" },', files: { "own.ttf": fontFile("JetBrainsMono-Regular.ttf") } },
  );
  for (const ladder of ladders) {
    const amounts = ladder.map((font) => ink(cells[font]).amount);
    for (let i = 1; i < ladder.length; i++) expect(amounts[i], ladder[i]).toBeGreaterThan(1.02 * amounts[i - 1]);
  }
  for (const [first, ...others] of equal)
    for (const font of others) expect(same(cells[font], cells[first]), font).toBe(true);
  const different = [...italics, ...Object.keys(weights).map((family) => `40px ${family}`)];
  expect(new Set(different.map((font) => ink(cells[font]).amount)).size).toBe(6);
  expect(same(cells.unset, cells["10px sans-serif"])).toBe(true);
  expect(same(cells.controls, cells["40px serif"])).toBe(true);
});

test("a face that is added later is used, by its weight, in that set only", () => {
  const [fonts, other] = [new FontSet(), new FontSet()];
  const ruler = skia.createCanvas(1, 1).getContext("2d");
  const width = (set, font) =>
    Object.assign(ruler, { font: set.resolve(font, "iii", "en").native }).measureText("iii").width;
  expect(width(fonts, "100px Late")).toBe(width(fonts, "100px sans-serif"));
  fonts.add("Late", fontFile("JetBrainsMono-Regular.ttf"), { weight: "normal" });
  fonts.add("Late", fontFile("STIXTwoText-700.woff2"), { weight: "bold" });
  expect(width(fonts, "100px Late")).toBe(width(fonts, "100px monospace"));
  expect(width(fonts, "bold 100px Late")).toBe(width(fonts, "bold 100px serif"));
  expect(width(other, "100px Late")).toBe(width(other, "100px sans-serif"));
  expect(() => fonts.add("Bad", Buffer.from("no font"))).toThrow(/not a font/);
  expect(fonts.printable("θ̇ 雨👍🏽.ts")).toBe("θ̇ ??.ts");
});

test("weights are matched in the order that CSS gives", () => {
  const weight = fc.integer({ min: 1, max: 20 }).map((step) => 50 * step);
  const property = fc.property(fc.uniqueArray(weight, { minLength: 1 }), weight, (weights, wanted) => {
    const above = weights.filter((each) => each >= wanted).sort((a, b) => a - b);
    const below = weights.filter((each) => each <= wanted).sort((a, b) => b - a);
    const near = wanted >= 400 ? above.filter((each) => each <= 500) : [];
    const [expected] = wanted > 500 ? [...above, ...below] : [...near, ...below, ...above];
    const family = weights.map((each) => ({ descriptors: { weight: each } }));
    expect(matchFaces(family, { weight: wanted, italic: false })).toEqual([{ descriptors: { weight: expected } }]);
  });
  fc.assert(property, { seed: 1 });
});

test("family names of any spelling come out of a font as they went in", () => {
  const ctx = skia.createCanvas(1, 1).getContext("2d");
  const name = fc
    .array(fc.constantFrom(..."aB ,'\"\\1é", "2px ", "bold"), { minLength: 1 })
    .map((parts) => parts.join(""));
  const property = fc.property(fc.array(name, { minLength: 1 }), (names) => {
    ctx.font = `italic 300 12.5px ${names.map((each) => JSON.stringify(each))}`;
    const families = names.map((each) => each.toLowerCase());
    expect(parseFont(ctx.font)).toMatchObject({ weight: 300, italic: true, pixels: 12.5, families });
  });
  fc.assert(property, { seed: 1 });
});
