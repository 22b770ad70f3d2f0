import type { Histogram } from "./gif-histogram.js";
import { nearest } from "./gif-palette.js";

/** A 4 by 4 Bayer matrix. It is fixed to the screen, so still areas stay still. */
const THRESHOLDS = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5].map((rank) => (rank + 0.5) / 16);

const channels = (pixel: number) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

/** Ordered dithering: returns the palette index for a histogram entry at a place, from the two that mix to it best. */
export function orderedDither(
  histogram: Histogram,
  palette: readonly number[],
  indices: Uint8Array,
): (entry: number, x: number, y: number) => number {
  const partners = new Uint8Array(histogram.size);
  const shares = new Float32Array(histogram.size);
  for (let entry = 0; entry < histogram.size; entry++) {
    const [wanted, near] = [channels(histogram.color(entry)), channels(palette[indices[entry]])];
    const error = wanted.map((level, channel) => level - near[channel]);
    // The partner lies on the other side of the wanted colour.
    const [red, green, blue] = wanted.map((level, channel) => Math.max(0, Math.min(255, level + 2 * error[channel])));
    partners[entry] = nearest(palette, (blue << 16) | (green << 8) | red, indices[entry]);
    const span = channels(palette[partners[entry]]).map((level, channel) => level - near[channel]);
    const along = (vector: number[]) => vector[0] * span[0] + vector[1] * span[1] + vector[2] * span[2];
    shares[entry] = along(error) / (along(span) || 1);
  }
  return (entry, x, y) => (shares[entry] > THRESHOLDS[(y & 3) * 4 + (x & 3)] ? partners[entry] : indices[entry]);
}
