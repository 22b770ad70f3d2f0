import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { skia } from "../../src/raster/canvas.js";
import { toRgba } from "../../src/raster/pixels.js";
import { PathBuilder } from "../../src/raster/vector/outline.js";
import { openSequence } from "../../src/render/frames/frame-sequence.js";
import { loadScene } from "../../src/render/load-scene.js";
import { outlineHere } from "../../src/render/outline-here.js";
import { parseOptions } from "../../src/render/recipe/options.js";
import { resolveSpec } from "../../src/render/recipe/resolve-spec.js";
import { builtinScenes } from "../../src/scene/load.js";
import { drawVectorFrame } from "../../src/scene/vector-frame.js";
import { launchBrowser } from "../support/browser.js";
import { succeed, tempFolder, testScene } from "../support/cli.js";
import { readPng } from "../support/decode.js";
import { sceneFolder } from "../support/scene.js";
import { drawPdf, drawSvg } from "../support/vector.js";

const browser = await launchBrowser();
const page = await browser.newPage();
afterAll(() => browser.close());

/** The most that two pictures differ, as they look on white, in the mean of any square of 12 pixels a side. */
function worstDifference(expected, actual) {
  const { width, height } = expected;
  expect([actual.width, actual.height]).toEqual([width, height]);
  const onWhite = ({ data }, i) => 255 + ((data[i] - 255) * data[i | 3]) / 255;
  const across = Math.ceil(width / 12);
  const sums = new Float64Array(4 * across * Math.ceil(height / 12));
  for (let i = 0; i < expected.data.length; i++) {
    const square = Math.floor((i >> 2) / width / 12) * across + Math.floor(((i >> 2) % width) / 12);
    if ((i & 3) < 3) sums[4 * square + (i & 3)] += (onWhite(expected, i) - onWhite(actual, i)) / 144;
  }
  return sums.reduce((most, sum) => Math.max(most, Math.abs(sum)), 0);
}

/** Levels. Text in a PNG is hinted and a little bolder than its outlines, and poppler widens thin lines. */
const MOST_DIFFERENCE = 30;

async function expectAlike(picture, format, bytes) {
  const drawn = format === "svg" ? await drawSvg(page, bytes) : drawPdf(bytes);
  expect(worstDifference(picture, drawn), format).toBeLessThan(MOST_DIFFERENCE);
}

/** Checks both formats against the frame's pixels, and returns the SVG's counts of paths and images. */
async function compare(scene, options = {}, frame = 8) {
  const loaded = await loadScene(scene, outlineHere);
  const spec = await resolveSpec(loaded, parseOptions(options));
  const { renderer } = await openSequence(loaded.source, spec, Infinity);
  const pixels = await renderer.draw(frame);
  const picture = { ...pixels, data: toRgba(pixels) };
  const finished = renderer.simulation.settings.trails || options.caption ? pixels : undefined;
  let svg = "";
  for (const format of ["pdf", "svg"]) {
    const moment = renderer.timeline.momentAt(frame);
    const bytes = await drawVectorFrame(loaded.source, spec, moment, {
      format,
      finished,
      hooks: { timeLimit: Infinity },
    });
    await expectAlike(picture, format, bytes);
    svg = String(bytes);
  }
  return { paths: svg.split("<path").length - 1, images: svg.split("<image").length - 1 };
}

test("still writes the whole Canvas 2D interface as SVG and PDF, with no font in them", async () => {
  const cwd = tempFolder();
  for (const format of ["png", "svg", "pdf"]) {
    await succeed(["still", testScene("canvas-interface"), "-o", `frame.${format}`], { cwd });
    if (format === "png") continue;
    const bytes = readFileSync(join(cwd, `frame.${format}`));
    expect(bytes.toString("latin1")).not.toMatch(/<text|font-family|\/BaseFont/);
    await expectAlike(readPng(join(cwd, "frame.png")), format, bytes);
  }
});

test.each(builtinScenes())("%s looks the same as SVG and PDF", (name) => compare(name, { scale: 0.5 }, 3));

const DISC = "ctx.beginPath(); ctx.arc(20 + 60 * time, 30, 12, 0, 7); ctx.fill();";
const sceneWith = (code, fields = "", files = {}) => {
  const draw = `draw(ctx, state, { time, assets, prepared }) { ctx.fillStyle = "#fa4"; ${code} }`;
  return join(sceneFolder(`size: [96, 60], background: "#246", ${fields} ${draw}`, files), "scene.ts");
};

test.each([
  ["a letterbox", 'ctx.fillRect(-9, -9, 200, 40); ctx.fillText("Hag", 4, 50)', "", { size: "120x120" }, 0],
  ["a view", DISC, "backdrop: (ctx) => ctx.fillRect(0, 30, 96, 30),", { view: "20,10,48,30" }, 0],
  ["a kept canvas", `ctx.globalAlpha = 0.3; ${DISC}`, "persist: true, step() {},", {}, 0],
  [
    "a picture drawn often",
    "for (let x = 0; x < 90; x += 10) ctx.drawImage(prepared, 4, 0, 8, 20, x, x / 2, 8, 20)",
    "prepare: ({ paint }) => paint(20, 20, (ctx) => { ctx.arc(9, 9, 9, 0, 7); ctx.fill(); }),",
    { scale: 2 },
    0,
  ],
  ["a caption", DISC, "", { caption: "Hag", scale: 2 }, 0],
  ["trails", DISC, "trails: 0.3,", {}, 1],
  [
    "a shadow on nothing",
    `${DISC} ctx.shadowColor = "red"; ctx.shadowBlur = 9; ctx.fillRect(40, 9, 30, 30)`,
    "",
    { transparent: true },
    1,
  ],
  [
    "an SVG asset",
    "ctx.globalAlpha = 0.5; ctx.drawImage(assets.dot, 9, 9, 40, 40)",
    'assets: { dot: "dot.svg" },',
    {},
    1,
  ],
])("%s has only the images that it needs", async (_name, code, fields, options, images) => {
  const dot = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><circle cx="2" cy="2" r="2"/></svg>';
  expect((await compare(sceneWith(code, fields, { "dot.svg": dot }), options)).images).toBe(images);
});

test("the scenes in a grid stay vectors", async () => {
  expect((await compare("examples/cookbook/gallery.ts", { scale: 0.5 })).images).toBe(0);
});

test("what was erased from a transparent frame stays erased", async () => {
  const scene = sceneWith(`${DISC} ctx.clearRect(30, 0, 9, 60); ctx.fillRect(0, 50, 96, 5)`);
  expect(await compare(scene, { transparent: true })).toEqual({ paths: 1, images: 1 });
});

test("a kept canvas holds only what was drawn since it was last covered", async () => {
  const scene = sceneWith(`ctx.fillRect(0, 0, 96, 60); ctx.fillStyle = "red"; ${DISC}`, "persist: true, step() {},");
  expect((await compare(scene, {}, 60)).paths).toBeLessThan(8);
});

test("a frame that alternates effects and shapes has a bounded number of images", async () => {
  const code = `for (let x = 0; x < 96; x++) { ctx.filter = x % 2 ? "none" : "invert(1)"; ctx.fillRect(x, x >> 1, 9, 9); }`;
  expect((await compare(sceneWith(code))).images).toBeLessThanOrEqual(24);
});

test("any path has the outline that the canvas fills", () => {
  const at = fc.integer({ min: 2, max: 58 });
  const radius = fc.integer({ min: 1, max: 20 });
  const angle = fc.integer({ min: -80, max: 80 }).map((tenths) => tenths / 10);
  const call = (name, ...args) => fc.tuple(fc.constant(name), fc.tuple(...args));
  const anyCall = fc.oneof(
    call("moveTo", at, at),
    call("lineTo", at, at),
    call("bezierCurveTo", at, at, at, at, at, at),
    call("arc", at, at, radius, angle, angle, fc.boolean()),
    call("ellipse", at, at, radius, radius, angle, angle, angle, fc.boolean()),
    call("arcTo", at, at, at, at, radius),
    call("rect", at, at, radius, radius),
    call("roundRect", at, at, radius, radius, radius),
    call("closePath"),
  );
  fc.assert(
    fc.property(fc.array(anyCall, { maxLength: 5 }), (calls) => {
      // Against the standard, the library forgets a path's first point when it is closed at once.
      fc.pre(!/^(closePath,)*(lineTo|arcTo),closePath/.test(calls.map(([name]) => name).join()));
      const [direct, listed] = [0, 1].map(() => skia.createCanvas(60, 60).getContext("2d"));
      const builder = new PathBuilder();
      for (const [name, args] of calls) {
        direct[name](...args);
        builder.add(name, args, [1, 0, 0, 1, 0, 0]);
      }
      direct.fill();
      listed.fill(new skia.Path2D(builder.outline.flat().join(" ")));
      expect(worstDifference(...[direct, listed].map((ctx) => ctx.getImageData(0, 0, 60, 60)))).toBeLessThan(12);
    }),
    { seed: 1, numRuns: 300 },
  );
});
