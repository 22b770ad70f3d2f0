import type { Pixels } from "../../sim/scene.js";
import { toCanvas } from "../picture.js";
import { createPixels } from "../pixels.js";
import type { ImageItem } from "./items.js";

/** Levels by which a patch may miss, which is what rounding leaves. */
const TOLERANCE = 3;

/** The pixel that turns `before` into `after` when it is painted over it, if there is one. */
function pixelOver(before: number, after: number): number | undefined {
  if (before === 0 || after >>> 24 === 255) return after;
  const uncovered = 255 - (before >>> 24);
  if (uncovered === 0) return undefined;
  const alpha = Math.max(0, Math.round((255 * ((after >>> 24) - (before >>> 24))) / uncovered));
  let pixel = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const wanted = ((after >>> shift) & 255) - (((before >>> shift) & 255) * (255 - alpha)) / 255;
    const level = Math.max(0, Math.min(alpha, Math.round(wanted)));
    if (Math.abs(level - wanted) > TOLERANCE) return undefined;
    pixel |= level << shift;
  }
  return pixel;
}

/**
 * The image to paint over `before` so that it becomes `after`: none if they are equal. Without `before`, that is all
 * of `after`. Undefined where painting cannot do it, because something was erased.
 */
export function patchBetween(before: Int32Array | undefined, after: Pixels): ImageItem[] | undefined {
  const { width, height, data } = after;
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (data[at] === (before ? before[at] : 0)) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  if (left >= right) return [];
  const patch = createPixels(right - left, bottom - top);
  for (let y = top, to = 0; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++, to++) {
      const old = before ? before[at] : 0;
      const pixel = old === data[at] ? 0 : pixelOver(old, data[at]);
      if (pixel === undefined) return undefined;
      patch.data[to] = pixel;
    }
  }
  return [{ image: toCanvas(patch), matrix: [1, 0, 0, 1, left, top], opacity: 1, isSmooth: true, clip: undefined }];
}
