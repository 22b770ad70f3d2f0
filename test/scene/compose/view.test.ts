import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { loadAssets } from "../../../src/raster/assets.js";
import { Captions, wrapText } from "../../../src/scene/compose/captions.js";
import { placeStage } from "../../../src/scene/compose/framing.js";
import { greatestDifference } from "../../support/board.js";
import { compile, crop, MIXED } from "./support.js";

const KINDS = [{}, { persist: true }, { trails: 0.2 }];

test.each(KINDS)("a view, and a cover, are parts of a larger render (%j)", async (set) => {
  const open = await compile(MIXED);
  const large = await (await open({ set, scale: 4 })).frame(9);
  const view = await (await open({ set }, { width: 120, height: 80, view: [20, 10, 30, 20] })).frame(9);
  expect(greatestDifference(view, crop(large, { x: 80, y: 40, width: 120, height: 80 }))).toBeLessThan(24);
  const cover = await (await open({ set }, { width: 160, height: 160, fit: "cover" })).frame(9);
  expect(greatestDifference(cover, crop(large, { x: 80, width: 160 }))).toBeLessThan(24);
});

test("a view of another shape than the output's gets bars of the background", async () => {
  const open = await compile(MIXED);
  const { at } = await (await open({}, { width: 60, height: 20, view: [25, 24, 8, 8] })).frame(0);
  expect([at(19, 10), at(40, 10), at(21, 18)]).toEqual([
    [0x11, 0x22, 0x33, 255],
    [0x11, 0x22, 0x33, 255],
    [0x44, 0x88, 0x66, 255],
  ]);
});

test("the backdrop is drawn again when a script changes a parameter that it reads, and for no other", async () => {
  const open = await compile(`export default { size: [2, 2], params: { red: 0, other: 0 }, draw() {},
    backdrop(ctx, { params }) { ctx.fillStyle = \`rgb(\${params.red} 0 0)\`; ctx.fillRect(0, 0, 2, 2) } };`);
  const input = [
    { at: 0, set: { other: 9 }, over: 1 },
    { at: 1, set: { red: 90 }, over: 1 },
  ];
  const { frame, renderer } = await open({ input });
  const backdrop = vi.spyOn(renderer.simulation.scene, "backdrop");
  const reds = [];
  for (const position of [0, 10, 20, 40, 60, 70]) reds.push((await frame(position)).at(0, 0)[0]);
  expect(reds).toEqual([0, 0, 0, 30, 90, 90]);
  expect(backdrop).toHaveBeenCalledTimes(3);
});

test("a cover leaves no bar, at any size and for any view on the stage", () => {
  const [side, share] = [fc.integer({ min: 1, max: 3000 }), fc.double({ min: 0, max: 0.99, noNaN: true })];
  const covers = fc.property(
    side,
    side,
    side,
    side,
    share,
    share,
    fc.boolean(),
    (w, h, width, height, u, v, glides) => {
      const view = [u * w, v * h, (1 - u) * w, (1 - v) * h];
      const { left, top, scaleX, scaleY } = placeStage(
        { width: w, height: h },
        { width, height, fit: "cover" },
        view,
        glides,
      );
      return Math.max(left, top, width - left - w * scaleX, height - top - h * scaleY) < 1e-3;
    },
  );
  fc.assert(covers, { seed: 1, numRuns: 500 });
});

describe("a caption", () => {
  const WHITE = -1;
  const captioned = (width, height, text) => {
    const frame = { width, height, data: new Int32Array(width * height).fill(WHITE) };
    const result = crop(new Captions(frame, loadAssets([])).over(frame, text));
    expect(frame.data.every((pixel) => pixel === WHITE)).toBe(true);
    const dark = [...result.data.keys()].filter((i) => (result.data[i] & 255) < 80);
    const [xs, ys] = [dark.map((i) => i % width), dark.map((i) => Math.floor(i / width))];
    const [least, most] = [Math.min, Math.max].map((pick) => (all) => all.reduce((a, b) => pick(a, b)));
    return { ...result, left: least(xs), right: most(xs) + 1, top: least(ys), bottom: most(ys) + 1 };
  };

  test.each([
    [160, 90],
    [640, 360],
    [270, 480],
    [900, 100],
  ])("at %sx%s lies on a dark plate, centred, low and whole", (width, height) => {
    const { left, right, top, bottom } = captioned(
      width,
      height,
      "Gravity doubles, and the ball barely leaves the floor",
    );
    expect(Math.abs(left - (width - right))).toBeLessThanOrEqual(1);
    expect([left > 0, top > height / 3, bottom < height]).toEqual([true, true, true]);
    expect(bottom - top).toBeGreaterThan(Math.max(18, 0.05 * Math.sqrt(width * height)));
  });

  test("that cannot fit is refused", () => {
    expect(() => captioned(64, 36, "word ".repeat(60))).toThrow("does not fit on 64x36 pixels");
  });

  test("loses no character when it is wrapped, and no line is too wide", () => {
    const texts = fc.array(fc.constantFrom("a", "long", "é", " ", "  ", "\n", "\r\n", "日本", "。", "<b>", "%s"));
    const wraps = fc.property(texts, fc.integer({ min: 1, max: 12 }), (parts, room) => {
      const lines = wrapText(parts.join(""), room, (line) => line.length);
      expect(lines.join("").replace(/\s/g, "")).toBe(parts.join("").replace(/\s/g, ""));
      expect(lines.filter((line) => line.length > room)).toEqual([]);
    });
    fc.assert(wraps, { seed: 1, numRuns: 300 });
  });
});
