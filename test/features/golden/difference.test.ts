import fc from "fast-check";
import { expect, test } from "vitest";
import { measureDifference } from "../../../src/features/golden/difference.js";
import { decodePng, encodeSmallPng, hashImage } from "../../../src/features/golden/image.js";
import { findClusters, MOST_CLUSTERS } from "../../../src/features/golden/report/clusters.js";
import { fileStem } from "../../../src/features/golden/store/manifest.js";
import { toRgba } from "../../../src/raster/pixels.js";

const RUNS = { seed: 4, numRuns: 200 };
const byte = fc.integer({ min: 0, max: 255 });

/** A pixel as the rasterizer holds it: no colour is above its alpha. */
const premultiplied = fc
  .tuple(byte, byte, byte, fc.oneof(byte, fc.constant(255)))
  .map(([red, green, blue, alpha]) => [red, green, blue].map((value) => value % (alpha + 1)).concat(alpha));

const imageOf = (pixels) => ({
  width: pixels.length,
  height: 1,
  data: toRgba({ data: new Int32Array(Uint8Array.from(pixels.flat()).buffer) }),
});

test("a difference is measured in the rasterizer's own levels, however clear the pixel", () => {
  const check = (a, b) => {
    const levels = Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
    const [expected, actual] = [imageOf([a]), imageOf([b])];
    expect(measureDifference(expected, actual, levels)).toEqual({ pixels: 0, levels, box: null });
    if (levels) expect(measureDifference(expected, actual, levels - 1).pixels).toBe(1);
  };
  fc.assert(fc.property(premultiplied, premultiplied, check), RUNS);
  check([1, 0, 0, 2], [2, 0, 0, 2]);
});

test("without a tolerance, one level in the colour of a nearly clear pixel counts", () => {
  const [expected, actual] = [100, 101].map((red) => ({ width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 1) }));
  expect(measureDifference(expected, actual, 0).pixels).toBe(1);
});

test("a golden's PNG decodes to the pixels that were hashed", () => {
  const check = (pixels) => {
    expect(hashImage(decodePng(encodeSmallPng(imageOf(pixels))))).toBe(hashImage(imageOf(pixels)));
  };
  fc.assert(fc.property(fc.array(premultiplied, { minLength: 1, maxLength: 5 }), check), RUNS);
});

test("any name gives a file name that every system takes", () => {
  const check = (name) => {
    expect(fileStem(name)).toMatch(/^[^-\s./\\:*?"<>|\p{Cc}][^\s./\\:*?"<>|\p{Cc}]*$/u);
    expect(Buffer.byteLength(`${fileStem(name)}-000000.expected.png`)).toBeLessThan(256);
    expect(fileStem(name.normalize("NFD"))).toBe(fileStem(name));
  };
  fc.assert(fc.property(fc.oneof(fc.string(), fc.string({ unit: "grapheme", minLength: 100 })), check), RUNS);
});

test("a few clusters hold every differing pixel, and each has its peak on one", () => {
  const [width, height] = [200, 120];
  const blank = () => ({ width, height, data: new Uint8Array(4 * width * height).fill(255) });
  const check = (places) => {
    const actual = blank();
    for (const place of places) actual.data[4 * place] = 0;
    const clusters = findClusters(blank(), actual, 0);
    expect(clusters.length).toBeLessThanOrEqual(MOST_CLUSTERS);
    expect(clusters.reduce((sum, { pixels }) => sum + pixels, 0)).toBe(places.length);
    for (const { peak } of clusters) expect(places).toContain(peak.y * width + peak.x);
    for (const [x, y] of places.map((place) => [place % width, Math.floor(place / width)])) {
      expect(clusters.some((c) => x >= c.x && x < c.x + c.width && y >= c.y && y < c.y + c.height)).toBe(true);
    }
  };
  const places = fc.uniqueArray(fc.nat(width * height - 1), { maxLength: 40, size: "max" });
  fc.assert(fc.property(places, check), { ...RUNS, numRuns: 40 });
});
