import { inflateSync } from "node:zlib";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { HuffmanCode } from "../../src/encode/huffman.js";
import { ZLIB_HEADER, zlibTrailer } from "../../src/encode/png/adler.js";
import { BandCompressor } from "../../src/encode/png/band.js";
import { PngCompressor } from "../../src/encode/png/compressor.js";
import { encodePng } from "../../src/encode/png/files.js";
import { createRandom } from "../../src/sim/random.js";
import { anyClip } from "../support/pixels.js";

test.each([false, true])(
  "frames decode exactly, and their bytes do not depend on those before (alpha: %s)",
  (alpha) => {
    fc.assert(
      fc.property(fc.oneof(anyClip(9, 500), anyClip(700, 500)), (frames) => {
        const compressor = new PngCompressor(alpha);
        for (const frame of frames) {
          const file = encodePng(frame, alpha, "{}", compressor);
          expect(PNG.sync.read(file).data.equals(Buffer.from(frame.data.buffer))).toBe(true);
          expect(file.equals(encodePng(frame, alpha, "{}"))).toBe(true);
          // zlib checks the Adler-32 that was put together from the bands'.
          expect(inflateSync(Buffer.concat(compressor.compress(frame)))).toHaveLength(
            (frame.width * (alpha ? 4 : 3) + 1) * frame.height,
          );
        }
      }),
      { seed: 3, numRuns: 25 },
    );
  },
);

/** Rows of noise, runs, steady slopes and copies of what came before, with any alpha. */
function patchwork(length, seed) {
  const random = createRandom(seed);
  const data = new Int32Array(length);
  for (let i = 0; i < length; ) {
    const [back, slope] = [random.int(1, random.pick([2, 9, 20_000])), random.pick([0, 0, 0x01010101, -1])];
    const isNoise = back > i || random.chance(0.3);
    for (const end = Math.min(length, i + random.int(1, random.pick([5, 100, 3000]))); i < end; i++)
      data[i] = isNoise ? random.int(0, 0xffffffff) : data[i - back] + slope;
  }
  return data;
}

test("zlib inflates any band to its Sub-filtered rows, wider than its window too", () => {
  const width = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 16_384 }));
  const property = fc.property(
    width,
    fc.nat(5),
    fc.boolean(),
    fc.boolean(),
    fc.nat(),
    (across, more, alpha, hard, seed) => {
      const [data, channels] = [patchwork(across * (1 + more), seed), alpha ? 4 : 3];
      const bytes = new Uint8Array(data.buffer);
      const expected = [];
      for (let i = 0; i < data.length; i++) {
        if (i % across === 0) expected.push(1);
        for (let at = 4 * i; at < 4 * i + channels; at++) expected.push(bytes[at] - (i % across ? bytes[at - 4] : 0));
      }
      const band = new BandCompressor(alpha, hard).compress(data, across);
      const inflated = inflateSync(Buffer.concat([ZLIB_HEADER, band.deflated, zlibTrailer([band])]));
      expect(inflated.equals(Buffer.from(expected))).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("Huffman codes fill their tree and keep to their limit, however uneven the counts", () => {
  const counts = fc.array(
    fc.nat(22).map((bits) => (1 << bits) >> 1),
    { minLength: 2, maxLength: 100 },
  );
  const property = fc.property(counts, fc.integer({ min: 7, max: 12 }), (list, limit) => {
    const code = new HuffmanCode(list.length, limit);
    code.counts.set(list);
    const sizes = [...code.build()];
    expect(Math.max(...sizes)).toBeLessThanOrEqual(limit);
    expect(list.every((count, symbol) => !count || sizes[symbol])).toBe(true);
    expect(sizes.reduce((sum, size) => sum + (size && 2 ** -size), 0)).toBe(1);
  });
  fc.assert(property, { seed: 1 });
});
