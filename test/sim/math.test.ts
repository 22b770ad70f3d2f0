import fc from "fast-check";
import { expect, test } from "vitest";
import { portable } from "../../src/sim/math.js";
import { createRandom } from "../../src/sim/random.js";
import { Timeline, toFps } from "../../src/sim/timeline.js";

const SPECIAL = [0, -0, 1, -1, 0.5, -2, 3, Infinity, -Infinity, NaN];

test.each(Object.keys(portable))("portable %s agrees with the language's", (name) => {
  const agrees = (x, y) => {
    const [ours, native] = [portable[name](x, y), Math[name](x, y)];
    if (Number.isFinite(native) && native !== 0) expect(Math.abs(ours / native - 1), `${x}, ${y}`).toBeLessThan(1e-13);
    else expect(ours + 0, `${x}, ${y}`).toBe(native + 0);
  };
  for (const x of SPECIAL) for (const y of SPECIAL) agrees(x, y);
  const number = fc.integer({ min: -40_000, max: 40_000 }).map((thousandths) => thousandths / 1000);
  fc.assert(fc.property(number, number, agrees), { seed: 1 });
});

test("hypot neither overflows nor underflows", () => {
  expect(portable.hypot(3e200, 4e200)).toBeCloseTo(5e200, -190);
  expect(portable.hypot(3e-200, 4e-200) * 1e200).toBeCloseTo(5);
  expect(portable.hypot()).toBe(0);
});

test("neighbouring seeds start uncorrelated and uniform", () => {
  const firsts = Array.from({ length: 2000 }, (_, seed) => createRandom(String(seed))() - 0.5);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(Math.abs(mean(firsts))).toBeLessThan(0.02);
  expect(Math.abs(12 * mean(firsts.slice(1).map((value, i) => value * firsts[i])))).toBeLessThan(0.07);
});

test("random helpers keep to their ranges", () => {
  const random = createRandom("helpers");
  expect(new Set(Array.from({ length: 200 }, () => random.int(-1, 2)))).toEqual(new Set([-1, 0, 1, 2]));
  const squares = Array.from({ length: 5000 }, () => random.gaussian(0, 2) ** 2);
  expect(squares.reduce((sum, square) => sum + square) / 5000).toBeCloseTo(4, 0);
});

test("a frame draws the state after ceil(t) steps, weighted by alpha", () => {
  const rates = fc.constantFrom(24, 25, 29.97, 30, 31, 60, 144).map((rate) => toFps(rate));
  fc.assert(
    fc.property(fc.nat(999_999), rates, fc.integer({ min: 1, max: 240 }), (frame, fps, rate) => {
      const { tick, alpha } = new Timeline({ fps }, { rate }).momentAt(frame);
      const [steps, divisor] = [BigInt(frame * rate) * BigInt(fps[1]), BigInt(fps[0])];
      expect(BigInt(tick)).toBe((steps + divisor - 1n) / divisor);
      expect(tick - 1 + alpha).toBeCloseTo(Number(steps) / fps[0], 5);
    }),
    { seed: 1 },
  );
  expect(toFps(29.97)).toEqual([30000, 1001]);
  expect(toFps(12.5)).toEqual([25, 2]);
});
