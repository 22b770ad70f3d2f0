import { colorDistance, nearest } from "./color-distance.js";
import type { Histogram } from "./gif-histogram.js";

/** A 4 by 4 Bayer matrix. It is fixed to the screen, so still areas stay still. */
const THRESHOLDS = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5].map((rank) => (rank + 0.5) / 16);

/** Squared distances: an error too small to see as a band, and two colours too far apart to mix unseen. */
const [INVISIBLE, GRAINY] = [3, 400];

/**
 * Ordered dithering: returns the palette index for a histogram entry at a place, from the two that mix to it best.
 * Unless `everywhere`, it dithers only where that removes a band and adds no visible grain.
 */
export function orderedDither(
  histogram: Histogram,
  palette: readonly number[],
  indices: Uint8Array,
  everywhere: boolean,
): (entry: number, x: number, y: number) => number {
  const partners = new Uint8Array(histogram.size);
  const shares = new Float32Array(histogram.size);
  for (let entry = 0; entry < histogram.size; entry++) {
    const [wanted, near] = [histogram.color(entry), palette[indices[entry]]];
    const error = colorDistance(wanted, near);
    if (!error || (!everywhere && error <= INVISIBLE)) continue;
    // The partner lies on the other side of the wanted colour.
    let beyond = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      beyond |= Math.max(0, Math.min(255, 3 * ((wanted >> shift) & 255) - 2 * ((near >> shift) & 255))) << shift;
    }
    partners[entry] = nearest(palette, beyond, indices[entry]);
    const span = colorDistance(near, palette[partners[entry]]);
    // How far along the line between the two the wanted colour lies, by the law of cosines.
    const along = (error + span - colorDistance(wanted, palette[partners[entry]])) / (2 * span);
    if (span && (everywhere || span <= GRAINY)) shares[entry] = along;
  }
  return (entry, x, y) => (shares[entry] > THRESHOLDS[(y & 3) * 4 + (x & 3)] ? partners[entry] : indices[entry]);
}
