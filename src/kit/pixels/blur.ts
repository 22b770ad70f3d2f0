import type { Context2D, Picture, PrepareContext } from "../../sim/scene.js";
import { Target } from "./target.js";

export interface BlurOptions {
  /** The size of the box, in the context's units. */
  width: number;
  /** Default: the same as `width`. */
  height?: number;
  /** Times that the blur is applied; three look like a Gaussian blur. Default 1. */
  passes?: number;
}

const MAX_PASSES = 16;

function checkBlur({ width, height = width, passes = 1 }: BlurOptions): Required<BlurOptions> {
  if (!(width >= 0 && height >= 0 && Number.isFinite(width + height))) {
    throw new RangeError(`a blur needs a width and height of 0 or more, not ${width} by ${height}`);
  }
  if (!(Number.isInteger(passes) && passes >= 1 && passes <= MAX_PASSES)) {
    throw new RangeError(`a blur takes 1 to ${MAX_PASSES} passes, not ${passes}`);
  }
  return { width, height, passes };
}

/**
 * Replaces each pixel drawn so far by the mean of a box about it; those at an edge repeat beyond it. It visits every
 * pixel, so it belongs in `backdrop` or `paint`, which run once.
 */
export function boxBlur(ctx: Context2D, options: BlurOptions): void {
  const { width, height, passes } = checkBlur(options);
  const { data, stride, left, top, right, bottom, scale, record } = new Target(ctx);
  record?.call("boxBlur", [width, height, passes]);
  const sums = new Int32Array(4 * (Math.max(right - left, bottom - top) + 1));
  for (let pass = 0; pass < passes; pass++) {
    for (let y = top; y < bottom; y++) blurLine(data, y * stride + left, 1, right - left, width * scale, sums);
    for (let x = left; x < right; x++) blurLine(data, top * stride + x, stride, bottom - top, height * scale, sums);
  }
}

/** Blurs `count` pixels that lie `step` apart, by a box whose length need not be a whole number of pixels. */
function blurLine(data: Int32Array, start: number, step: number, count: number, box: number, sums: Int32Array): void {
  if (box <= 1) return;
  // sums[4 × i + channel] is the sum of that channel over the first i pixels.
  for (let i = 0; i < 4 * count; i++) sums[i + 4] = sums[i] + ((data[start + (i >> 2) * step] >>> (8 * (i & 3))) & 255);
  for (let i = 0; i < count; i++) {
    const from = i + 0.5 - box / 2;
    const to = from + box;
    const first = Math.max(0, Math.floor(from)) | 0;
    const last = Math.min(count - 1, Math.floor(to)) | 0;
    let pixel = 0;
    for (let channel = 0, low = 4 * first, high = 4 * last; channel < 4; channel++, low++, high++) {
      const before = sums[low] + (sums[low + 4] - sums[low]) * (from - first);
      const through = sums[high] + (sums[high + 4] - sums[high]) * (to - last);
      pixel |= ((through - before) / box + 0.5) << (8 * channel);
    }
    data[start + i * step] = pixel;
  }
}

/**
 * Paints a sprite and blurs it, once, in `prepare`. `draw` works about the sprite's centre, within `width` by
 * `height` stage units; the picture is larger by the room that the blur needs.
 */
export function blurredSprite(
  paint: PrepareContext["paint"],
  [width, height]: readonly [width: number, height: number],
  options: BlurOptions,
  draw: (ctx: Context2D) => void,
): Picture {
  const blur = checkBlur(options);
  const [across, down] = [width + blur.width * blur.passes, height + blur.height * blur.passes];
  return paint(across, down, (ctx) => {
    ctx.translate(across / 2, down / 2);
    draw(ctx);
    ctx.resetTransform();
    boxBlur(ctx, blur);
  });
}
