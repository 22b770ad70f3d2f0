import fc from "fast-check";
import { createRandom, FeedbackBitmap, glowKernel } from "motionsim";
import { expect, test } from "vitest";
import vectors from "../../fixtures/vectors.json";
import { hashState } from "../../src/sim/state/hash.js";
import { drawn, greatestDifference } from "../support/board.js";
import { fail } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";

const rowsOf = (bitmap) =>
  Array.from({ length: bitmap.height }, (_, y) => Array.from({ length: bitmap.width }, (_, x) => bitmap.get(x, y)));

/** The definition, with no packing and no skipping. */
function convolved(rows, kernel, divisor) {
  const nearest = (list, index) => list[Math.max(0, Math.min(list.length - 1, index))];
  const level = (x, y, shift) => {
    let sum = 0;
    for (const [j, weights] of kernel.entries()) {
      const row = nearest(rows, y + j - (kernel.length >> 1));
      for (const [i, weight] of weights.entries()) {
        sum += ((nearest(row, x + i - (weights.length >> 1)) >> shift) & 255) * weight;
      }
    }
    return Math.max(0, Math.min(255, Math.trunc(sum / divisor))) << shift;
  };
  return rows.map((row, y) => row.map((_, x) => level(x, y, 16) | level(x, y, 8) | level(x, y, 0)));
}

test.each(vectors.convolution)(
  "the reference convolution from $given.pixel",
  ({ given, rowsAfter, passesUntilBlack }) => {
    const bitmap = new FeedbackBitmap(...given.size);
    bitmap.set(...given.pixel, given.value * 0x010101);
    const history = [rowsOf(bitmap)];
    while (history.at(-1).flat().some(Boolean)) {
      bitmap.convolve();
      history.push(rowsOf(bitmap));
    }
    for (const [passes, rows] of Object.entries(rowsAfter)) {
      expect(history[passes]).toEqual(rows.map((row) => row.split(" ").map((level) => level * 0x010101)));
    }
    expect(history.length - 1).toBe(passesUntilBlack);
  },
);

const anyKernel = fc.oneof(
  fc.constantFrom(0, 1, 10, 30, 249, 250, 2.5).map(glowKernel),
  fc.tuple(fc.constantFrom(1, 3, 5), fc.constantFrom(1, 3, 19)).chain(([rows, columns]) => {
    const row = fc.array(fc.integer({ min: -2, max: 5 }), { minLength: columns, maxLength: columns });
    return fc.array(row, { minLength: rows, maxLength: rows });
  }),
);

test("any kernel on any bitmap gives what the definition gives", () => {
  const side = (max) => fc.integer({ min: 1, max });
  const property = fc.property(side(50), side(10), anyKernel, fc.nat(), (width, height, kernel, seed) => {
    const random = createRandom(seed);
    const divisor =
      Math.max(
        1,
        kernel.flat().reduce((sum, weight) => sum + weight),
      ) * random.pick([0.3, 1, 1.1]);
    const bitmap = new FeedbackBitmap(width, height, { kernel, divisor });
    for (let step = 0; step < 5; step++) {
      for (let writes = random.pick([0, 1, 3, 900]); writes > 0; writes--) {
        bitmap.set(random() * width, random() * height, random.pick([0xffffff, random.int(0, 0xffffff)]));
      }
      const expected = convolved(rowsOf(bitmap), kernel, divisor);
      bitmap.convolve();
      expect(rowsOf(bitmap).join("\n")).toBe(expected.join("\n"));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("points off the bitmap are ignored, and do not land on the next row", () => {
  const bitmap = new FeedbackBitmap(4, 4);
  for (const [x, y] of [
    [-0.6, 1],
    [4.5, 1],
    [1, 4.5],
    [NaN, 1],
    [1, -Infinity],
    [2 ** 32, 1],
  ]) {
    bitmap.set(x, y, "#fff");
    bitmap.add(x, y, "#fff");
  }
  expect(hashState(bitmap)).toBe(hashState(new FeedbackBitmap(4, 4)));
});

test("added light is shared between pixels, and stops at full strength", () => {
  const bitmap = new FeedbackBitmap(3, 1);
  bitmap.add(0.75, 0.5, 0xc80040);
  expect(rowsOf(bitmap)).toEqual([[0x960030, 0x320010, 0]]);
  bitmap.add(0.5, 0.5, 0xc80040);
  expect(bitmap.get(0, 0)).toBe(0xff0070);
});

test("drawing cross-fades from exactly the picture of the step before", () => {
  const bitmap = new FeedbackBitmap(40, 30);
  const at = (alpha) => drawn((ctx) => bitmap.draw(ctx, { alpha }));
  bitmap.set(5, 5, "#f00");
  bitmap.convolve();
  const before = at(1);
  bitmap.set(20, 20, "#00f");
  bitmap.set(20, 20, "#0f0");
  bitmap.convolve();
  expect(greatestDifference(at(0), before)).toBe(0);
  expect([at(0.5).at(5, 5), at(0.5).at(20, 20)]).toEqual([
    [180, 0, 0, 255],
    [0, 101, 0, 255],
  ]);
});

test("on a transparent frame light is as opaque as it is bright, and a normal blend is opaque", () => {
  const bitmap = new FeedbackBitmap(40, 30);
  bitmap.set(5, 5, 0x804020);
  const pixels = (blend) => {
    const { at } = drawn((ctx) => bitmap.draw(ctx, { blend }), { background: 0 });
    return [at(5, 5), at(9, 9)];
  };
  expect(pixels("add")).toEqual([
    [128, 64, 32, 128],
    [0, 0, 0, 0],
  ]);
  expect(pixels("normal")).toEqual([
    [128, 64, 32, 255],
    [0, 0, 0, 255],
  ]);
});

test.each([
  [[0, 10], /whole sides of 1 to 8192 pixels, not 0 by 10/],
  [[10.5, 10], /not 10.5 by 10/],
  [[4, 4, { kernel: [[1, 1]] }], /odd/],
  [[4, 4, { kernel: [1, 1, 1] }], /odd/],
  [[4, 4, { divisor: 0 }], /divisor/],
])("the bitmap %j is refused", (args, message) => {
  expect(() => new FeedbackBitmap(...args)).toThrow(message);
});

test("a draw that writes to the bitmap is an error", async () => {
  const fields = "init: () => ({ glow: new FeedbackBitmap(8, 8) }), draw: (ctx, { glow }) => glow.set(1, 1, 255)";
  const cwd = sceneFolder(fields, {}, 'import { FeedbackBitmap } from "motionsim";');
  expect(await fail(1, ["still", "scene.ts", "-o", "a.png"], { cwd })).toContain("draw changed state.glow");
});
