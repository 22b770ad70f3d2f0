import type { Changes } from "../lossy/changes.js";
import { colorDistance, nearest } from "../lossy/color-distance.js";

/** A 4 by 4 Bayer matrix. It is fixed to the screen, so still areas stay still. */
const THRESHOLDS = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5].map((rank) => (rank + 0.5) / 16);

/** Squared distances: an error too small to see as a band, and two colours too far apart to mix unseen. */
const [INVISIBLE, GRAINY] = [3, 400];

/**
 * Ordered dithering: replaces each listed pixel's entry by a palette index, from the two that mix to its colour best.
 * Pixels with a tolerance above `upTo` get the nearest. Unless `everywhere`, it dithers only where that removes a band
 * and adds no visible grain.
 */
export function ditherEntries(
  { histogram, entries, positions, tolerances, count, width }: Changes,
  palette: readonly number[],
  indices: Uint8Array,
  upTo: number,
  everywhere: boolean,
): void {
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
  for (let k = 0; k < count; k++) {
    const entry = entries[k];
    const y = (positions[k] / width) | 0;
    const threshold = THRESHOLDS[(y & 3) * 4 + ((positions[k] - y * width) & 3)];
    entries[k] = shares[entry] > threshold && tolerances[k] <= upTo ? partners[entry] : indices[entry];
  }
}
