import fc from "fast-check";
import { expect, test } from "vitest";
import {
  colorMap,
  drawArrow,
  Field,
  Histogram,
  History,
  plotAxes,
  plotField,
  plotHistogram,
  plotPhase,
  plotTimeSeries,
  themes,
} from "../../../src/kit/figures/index.js";
import { makeAxis, steadyRange } from "../../../src/kit/figures/plots/axis.js";
import { traceLine } from "../../../src/kit/figures/plots/trace.js";
import { drawn } from "./draw.js";

function historyOf(seconds, until, sample) {
  const history = new History(seconds);
  for (let step = 0; step <= 30 * until; step++) history.add(step / 30, sample(step / 30));
  return history;
}

const PLACE = { x: 20, y: 20, width: 260, height: 160 };

test.each(["dark", "light"])(
  "a %s time series scrolls, with ticks, labels and a legend, inside its rectangle",
  (theme) => {
    const history = historyOf(4, 10, (time) => ({ rising: time, level: 2.5 }));
    const {
      result: plot,
      texts,
      colorAt,
      ink,
    } = drawn((ctx) => plotTimeSeries(ctx, history, { ...PLACE, theme, title: "Two" }));
    expect([plot.xRange, plot.yRange]).toEqual([
      [6, 10],
      [0, 10],
    ]);
    expect(texts).toEqual(expect.arrayContaining(["Two", "rising", "level", "time (s)", "0", "10", "7"]));
    expect(colorAt(plot.x(8), plot.y(8))).toBe(`${themes[theme].colors[0]}ff`);
    expect(colorAt(plot.x(6.05), plot.y(2.5))).toBe(`${themes[theme].colors[1]}ff`);
    expect(ink).toSatisfy(
      ({ left, top, right, bottom }) => left >= 19.5 && top >= 19.5 && right <= 280.5 && bottom <= 180.5,
    );
    expect(history.times.length).toBeLessThan(125);
    expect(drawn((ctx) => plotTimeSeries(ctx, history, { alpha: 0.5 })).result.xRange[1]).toBeCloseTo(10 - 1 / 60);
  },
);

test("an axis holds all data so far, never shrinks for a dying swing, and glides when it grows", () => {
  const history = new History(1);
  const tops = Array.from({ length: 300 }, (_, step) => {
    const value = step < 100 ? step / 10 : 9 * Math.sin(step) * 0.98 ** (step - 100);
    history.add(step / 30, { value });
    const [low, high] = steadyRange([history.extents.value]);
    expect(low <= value && value <= high).toBe(true);
    return high;
  });
  expect(new Set(tops.slice(130))).toEqual(new Set([10]));
  const growth = tops.slice(21).map((top, i) => top - tops[i + 20]);
  expect(Math.min(...growth)).toBeGreaterThan(-1e-9);
  expect(Math.max(...growth)).toBeLessThan(0.3);
});

test.each([
  [{ range: [-1, 1] }, "−1.0 −0.5 0.0 0.5 1.0"],
  [{ range: [0, 4e6] }, "0 10⁶ 2×10⁶ 3×10⁶ 4×10⁶"],
  [{ range: [0, 4e-7] }, "0 10⁻⁷ 2×10⁻⁷ 3×10⁻⁷ 4×10⁻⁷"],
  [{ range: [1000.1, 1000.4] }, "1000.1 1000.2 1000.3 1000.4"],
  [{ range: [1, 1e4], log: true }, "1 10 100 1000 10000"],
  [{ range: [0, 1], ticks: [0.25, 1, 2] }, "0.25 1"],
])("the axis %j reads %s", (options, expected) => {
  expect(
    makeAxis(options, 4)
      .ticks.map(({ text }) => text)
      .join(" "),
  ).toBe(expected);
});

test("any numbers can be plotted, and no data too", () => {
  const property = fc.property(
    fc.array(fc.oneof(fc.float(), fc.constantFrom(0, 7)), { maxLength: 20 }),
    fc.boolean(),
    (values, zero) => {
      const history = new History(5);
      for (const [time, value] of values.entries()) history.add(time, { value, time });
      const { result } = drawn((ctx) =>
        [plotTimeSeries, plotPhase].map((plot) => plot(ctx, history, { yAxis: { zero }, xAxis: { zero } })),
      );
      const [low, high] = result[1].xRange;
      expect(values.filter((value) => Number.isFinite(value) && (value < low || value > high))).toEqual([]);
    },
  );
  fc.assert(property, {
    seed: 1,
    numRuns: 40,
    examples: [
      [[], true],
      [[7], false],
    ],
  });
});

test("a phase portrait wraps an angle without a line across, and NaN leaves a gap", () => {
  const history = historyOf(9, 1, (time) => ({ angle: 0.6 + 0.8 * time, rate: time > 0.7 && time < 0.8 ? NaN : 0.33 }));
  const options = { xAxis: { range: [0, 1], wrap: true }, yAxis: { range: [0, 1] } };
  const { result: plot, colorAt, texts } = drawn((ctx) => plotPhase(ctx, history, options));
  const isLine = (angle) => colorAt(plot.x(angle), plot.y(0.33)) === `${themes.dark.colors[0]}ff`;
  expect([0.1, 0.21, 0.3, 0.51, 0.7].map(isLine)).toEqual([true, false, true, false, true]);
  expect(texts).toEqual(expect.arrayContaining(["angle", "rate"]));
});

test("a thinned line passes within the tolerance of every point", () => {
  const property = fc.property(
    fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 2, maxLength: 200, size: "max" }),
    (ys) => {
      const kept = [];
      const note = (x) => kept.push(x / 1000);
      traceLine(
        { moveTo: note, lineTo: note },
        ys.map((_, i) => 1000 * i),
        ys,
        0.3,
      );
      expect([kept[0], kept.at(-1)]).toEqual([0, ys.length - 1]);
      const misses = kept.slice(1).flatMap((end, k) => {
        const start = kept[k];
        return ys
          .slice(start, end)
          .map((y, i) => Math.abs(y - ys[start] - ((ys[end] - ys[start]) * i) / (end - start)));
      });
      expect(Math.max(...misses)).toBeLessThan(0.301);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("a histogram is a density, and its bars are that tall", () => {
  const histogram = new Histogram({ range: [0, 8], bins: 4, smoothing: 0.5 }).update([0, 3, 3, 8, 99]);
  expect(histogram.density).toEqual([0.1, 0.2, 0, 0.1]);
  const { result: plot, colorAt } = drawn((ctx) => plotHistogram(ctx, histogram, { colors: ["#ff0000"] }));
  expect([0.09, 0.11].map((height) => colorAt(plot.x(1), plot.y(height)) === "#ff0000ff")).toEqual([true, false]);
  expect(histogram.update([5]).density).toEqual([0.05, 0.1, 0.25, 0.05]);
});

test.each([true, false])("a field is coloured as its bar says, with smooth %s", (smooth) => {
  const field = new Field(20, 10).fill((x, y) => (x > 15 ? NaN : y < 5 ? 0 : 4));
  const { result: plot, colorAt, texts } = drawn((ctx) => plotField(ctx, field, { smooth, label: "heat" }));
  expect([colorAt(plot.x(3), plot.y(1)), colorAt(plot.x(3), plot.y(8))]).toEqual(["#440154ff", "#fde725ff"]);
  expect(colorAt(plot.x(19), plot.y(1))).toBe("#00000000");
  expect(plot.area.width).toBeCloseTo(2 * plot.area.height);
  expect(texts).toEqual(expect.arrayContaining(["0", "4", "heat"]));
  expect(drawn((ctx) => plotField(ctx, field.fill(1))).texts).toContain("4");
});

test("colour maps", () => {
  expect([-1, 0.5, 2].map(colorMap(["#000", "#00ff00", "#fff"]))).toEqual(["#000000", "#00ff00", "#ffffff"]);
  expect([colorMap("turbo")(0), colorMap("diverging").packed(1)]).toEqual(["#23171b", 0x67001f]);
});

test("an arrow ends at its tip, with its label beyond", () => {
  const [from, to] = [
    { x: 50, y: 100 },
    { x: 150, y: 100 },
  ];
  expect(drawn((ctx) => drawArrow(ctx, from, to)).ink).toMatchObject({ left: 50, right: 150 });
  const { colorAt, ink } = drawn((ctx) => drawArrow(ctx, from, to, { label: "force" }));
  expect([colorAt(152, 100), ink.right > 175]).toEqual(["#00000000", true]);
  expect(drawn((ctx) => drawArrow(ctx, from, from, { label: "none" })).ink.left).toBe(Infinity);
});

test.each([
  [(ctx) => plotAxes(ctx, { width: 20 }), "no room"],
  [(ctx) => plotAxes(ctx, { theme: "pink" }), '"dark", "light"'],
  [(ctx) => plotAxes(ctx, { yAxis: { log: true, range: [0, 1] } }), "above 0"],
  [
    (ctx) =>
      plotTimeSeries(
        ctx,
        historyOf(1, 1, () => ({ a: 1 })),
        { names: ["b"] },
      ),
    'no "b". It has: a',
  ],
  [(ctx) => plotHistogram(ctx, [1, 2]), "takes a Histogram"],
  [(ctx) => plotField(ctx, new Field(2, 2), { colors: "jet" }), "viridis, magma"],
  [() => historyOf(1, 1, () => ({ a: undefined })), "a must be a number"],
])("mistake %# is named", (draw, message) => expect(() => drawn(draw)).toThrow(message));
