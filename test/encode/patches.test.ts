import fc from "fast-check";
import { expect, test } from "vitest";
import { changedArea, frameDelay, PatchCutter, snapArea } from "../../src/encode/patches.js";

test("a patch drawn on the frame before gives the frame", () => {
  const side = fc.integer({ min: 1, max: 40 });
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3)));
  const property = fc.property(
    side,
    side,
    edits,
    fc.constantFrom(1, 2, 16),
    fc.boolean(),
    (width, height, changes, grid, blend) => {
      const before = new Int32Array(width * height).fill(0xff000000);
      const frame = { width, height, data: before.slice() };
      for (const [at, color] of changes) frame.data[at % before.length] = 0xff000000 | color;
      const changed = changedArea(before, frame);
      const screen = before.slice();
      if (changed) {
        const [cutter, area] = [new PatchCutter(width, height), snapArea(changed, grid, frame)];
        const { x, y, pixels, blends } = blend ? cutter.changes(before, frame, area) : cutter.copy(frame, area);
        expect([x % grid, y % grid, x + pixels.width <= width, y + pixels.height <= height]).toEqual([
          0,
          0,
          true,
          true,
        ]);
        for (const [i, pixel] of pixels.data.entries()) {
          if (pixel || !blends) screen[(y + Math.floor(i / pixels.width)) * width + x + (i % pixels.width)] = pixel;
        }
      }
      expect(screen).toEqual(frame.data);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("delays do not drift at 29.97 fps", () => {
  const delays = Array.from({ length: 30_000 }, (_, index) =>
    frameDelay(index, { fps: [30_000, 1001], frames: 30_000, hold: 0 }),
  );
  expect(delays.reduce((sum, delay) => sum + delay)).toBe(1_001_000);
});
