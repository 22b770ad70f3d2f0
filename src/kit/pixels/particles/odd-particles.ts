// The two kinds of particle that a whole stamp cannot draw. Each lists its pixels afresh and hands them to the ink.
import type { Ink } from "../ink.js";
import type { Target } from "../target.js";
import type { Shape } from "./shapes.js";
import { reachOf, type Stamp } from "./stamps.js";

let scratch = new Int32Array(0);

function scratchOf(length: number): Int32Array {
  if (scratch.length < length) scratch = new Int32Array(length);
  return scratch;
}

/** Draws the part of a stamp that is on the stage, about the pixel at `column` and `row`. */
export function inkClipped(
  target: Target,
  ink: Ink,
  { marks: { entries }, columns }: Stamp,
  column: number,
  row: number,
  color: number,
  weight: number,
): void {
  const { data, stride, left, top, right, bottom } = target;
  const centre = row * stride + column;
  const kept = scratchOf(entries.length);
  let end = 0;
  for (let i = 0; i < columns.length; i++) {
    const x = column + columns[i];
    const at = centre + entries[2 * i];
    if (x < left || x >= right || at < top * stride || at >= bottom * stride) continue;
    kept[end++] = entries[2 * i];
    kept[end++] = entries[2 * i + 1];
  }
  ink(data, centre, { entries: kept, solidEnd: 0, end }, color, weight);
}

/** Draws a particle too large for a stamp, a row at a time. Its centre and size are in pixels. */
export function inkLarge(
  target: Target,
  ink: Ink,
  shape: Shape,
  x: number,
  y: number,
  size: number,
  color: number,
  weight: number,
): void {
  if (!Number.isFinite(x + y + size)) return;
  const [left, right] = rangeOf(x, shape.width * size, target.left, target.right);
  const [top, bottom] = rangeOf(y, shape.height * size, target.top, target.bottom);
  const entries = scratchOf(2 * (right - left));
  for (let row = top; row < bottom; row++) {
    let end = 0;
    for (let column = left; column < right; column++) {
      const value = shape.shade(column + 0.5 - x, row + 0.5 - y, size);
      if (value === 0) continue;
      entries[end++] = column;
      entries[end++] = value;
    }
    ink(target.data, row * target.stride, { entries, solidEnd: 0, end }, color, weight);
  }
}

/** The pixels from `min` up to `max` that a side of this length about `centre` can touch. */
function rangeOf(centre: number, side: number, min: number, max: number): number[] {
  const reach = reachOf(side);
  return [-reach, reach + 1].map((offset) => Math.max(min, Math.min(max, Math.floor(centre) + offset)) | 0);
}
