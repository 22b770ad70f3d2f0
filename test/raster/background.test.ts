import fc from "fast-check";
import { expect, test } from "vitest";
import { over } from "../../src/base/blend.js";
import { fillHoles } from "../../src/raster/background.js";

test("filling holes gives each pixel over the background, whatever the runs of opaque and empty pixels", () => {
  const run = fc.tuple(
    fc.constantFrom(0, 0xff102030 | 0, 0x80402010 | 0, 0x01000000),
    fc.integer({ min: 1, max: 400 }),
  );
  const property = fc.property(fc.array(run, { maxLength: 8 }), fc.boolean(), (runs, isPicture) => {
    const data = Int32Array.from(runs.flatMap(([pixel, length]) => Array(length).fill(pixel)));
    const color = 0xff336699 | 0;
    const behind = data.map((_, i) => (isPicture ? 0xff000000 | i : color));
    const expected = data.map((pixel, i) => over(pixel, behind[i]));
    fillHoles(data, isPicture ? { pixels: { data: behind } } : color);
    expect(data).toEqual(expected);
  });
  fc.assert(property, { seed: 3 });
});
