import type { Image } from "./image.js";

/** In pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How two images of one size differ. */
export interface PixelDifference {
  /** How many pixels differ by more than the tolerance. */
  pixels: number;
  /** The largest difference in any channel, out of 255. */
  levels: number;
  /** Around the pixels that are counted; null if there are none. */
  box: Box | null;
}

/**
 * The largest difference in any channel of the pixel at byte `at`. Colour is weighed by alpha: in a nearly clear pixel,
 * one level of the rasterizer's rounding becomes a hundred once it is divided by alpha. Any difference is at least 1.
 */
export function levelsAt(a: Image["data"], b: Image["data"], at: number): number {
  const alphaA = a[at + 3];
  const alphaB = b[at + 3];
  if (alphaA === alphaB && a[at] === b[at] && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2]) return 0;
  let levels = Math.abs(alphaA - alphaB);
  for (let i = at; i < at + 3; i++) {
    const weighed = Math.abs(Math.round((a[i] * alphaA) / 255) - Math.round((b[i] * alphaB) / 255));
    levels = Math.max(levels, weighed, alphaA && a[i] !== b[i] ? 1 : 0);
  }
  return levels;
}

export function measureDifference(expected: Image, actual: Image, tolerance: number): PixelDifference {
  const { width, height } = actual;
  let [pixels, levels, left, top, right, bottom] = [0, 0, width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const here = levelsAt(expected.data, actual.data, 4 * (y * width + x));
      if (here > levels) levels = here;
      if (here <= tolerance) continue;
      pixels++;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
    }
  }
  const box = pixels ? { x: left, y: top, width: right - left + 1, height: bottom - top + 1 } : null;
  return { pixels, levels, box };
}

const BEYOND = [255, 45, 110, 255];
const WITHIN = [255, 194, 75, 255];

/**
 * The actual image in dim grey, with pixels beyond the tolerance in pink and those within it in amber.
 * Where the sizes differ it covers both, and what only one of them has is pink.
 */
export function drawDifference(expected: Image, actual: Image, tolerance: number): Image {
  const [width, height] = [Math.max(expected.width, actual.width), Math.max(expected.height, actual.height)];
  const [before, after] = [expected, actual].map((image) => padded(image, width, height));
  const [sharedWidth, sharedHeight] = [
    Math.min(expected.width, actual.width),
    Math.min(expected.height, actual.height),
  ];
  const data = new Uint8Array(4 * width * height);
  for (let at = 0; at < data.length; at += 4) {
    const isShared = (at / 4) % width < sharedWidth && at / 4 / width < sharedHeight;
    const levels = isShared ? levelsAt(before, after, at) : Infinity;
    const brightness = ((after[at] + 2 * after[at + 1] + after[at + 2]) * after[at + 3]) / (4 * 255);
    if (levels) data.set(levels > tolerance ? BEYOND : WITHIN, at);
    else data.fill(20 + 0.3 * brightness, at, at + 3)[at + 3] = 255;
  }
  return { width, height, data };
}

function padded(image: Image, width: number, height: number): Image["data"] {
  if (image.width === width && image.height === height) return image.data;
  const data = new Uint8Array(4 * width * height);
  const row = 4 * image.width;
  for (let y = 0; y < image.height; y++) data.set(image.data.subarray(y * row, (y + 1) * row), 4 * y * width);
  return data;
}
