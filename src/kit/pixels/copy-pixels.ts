import { addPixels, type Blend, isAdditive, over, scalePixel, weightOf } from "../../base/blend.js";
import type { Pixels } from "../../sim/scene.js";
import type { Target } from "./target.js";

export interface CopyOptions {
  /** Pixels. All of the bitmap must lie inside the target. */
  left: number;
  top: number;
  blend: Blend;
  opacity: number;
  /** Whether every pixel of the bitmap is opaque. */
  opaque: boolean;
}

/** Draws a bitmap pixel for pixel, whatever the transform. */
export function copyPixels(target: Target, { width, height, data: source }: Pixels, options: CopyOptions): void {
  const { data, stride } = target;
  const [additive, weight] = [isAdditive(options.blend), weightOf(options.opacity * target.opacity)];
  for (let y = 0; y < height; y++) {
    const [start, end] = [y * width, (y + 1) * width];
    let at = (options.top + y) * stride + options.left;
    if (options.opaque && !additive && weight === 256) data.set(source.subarray(start, end), at);
    else {
      for (let from = start; from < end; from++, at++) {
        if (source[from] === 0) continue;
        const pixel = scalePixel(source[from], weight);
        data[at] = additive ? addPixels(pixel, data[at]) : over(pixel, data[at]);
      }
    }
  }
}
