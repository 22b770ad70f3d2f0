// The inner loops that put one particle on the frame. `pixel` is its opaque colour and `weight` its opacity, of 256.
import { addPixels, mixPixels, over, scalePixel } from "./blend.js";
import type { Shape } from "./shapes.js";
import { reachOf, type Stamp } from "./stamps.js";
import type { Target } from "./target.js";

const WHITE = -1;

/** Paints a stamp of coverage whose centre is in the pixel at `centre`, and which lies wholly on the stage. */
export function paintMask(frame: Int32Array, centre: number, stamp: Stamp, pixel: number, weight: number): void {
  const { entries } = stamp;
  let i = 0;
  if (weight === 256) for (const end = stamp.solidEnd; i < end; i += 2) frame[(centre + entries[i]) | 0] = pixel;
  for (; i < entries.length; i += 2) {
    const at = (centre + entries[i]) | 0;
    frame[at] = mixPixels(frame[at], pixel, Math.imul(entries[i + 1], weight) >> 8);
  }
}

/** As `paintMask`, adding light. */
export function addMask(frame: Int32Array, centre: number, { entries }: Stamp, pixel: number, weight: number): void {
  const light = scalePixel(pixel, weight);
  for (let i = 0; i < entries.length; i += 2) {
    const at = (centre + entries[i]) | 0;
    frame[at] = addPixels(frame[at], scalePixel(light, entries[i + 1]));
  }
}

/** As `paintMask` or `addMask`, for a stamp of pixels. */
export function putSprite(
  frame: Int32Array,
  centre: number,
  { entries }: Stamp,
  tint: number,
  weight: number,
  additive: boolean,
): void {
  for (let i = 0; i < entries.length; i += 2) {
    const at = (centre + entries[i]) | 0;
    frame[at] = blendSprite(frame[at], entries[i + 1], tint, weight, additive);
  }
}

/** Shades a particle pixel by pixel: for one that crosses the stage's edge or is too large for a stamp. */
export function shadeParticle(
  target: Target,
  shape: Shape,
  x: number,
  y: number,
  size: number,
  pixel: number,
  weight: number,
  additive: boolean,
): void {
  const { data, stride } = target;
  const [reachX, reachY] = [reachOf(shape.width * size), reachOf(shape.height * size)];
  const left = Math.max(target.left, Math.min(target.right, Math.floor(x) - reachX)) | 0;
  const right = Math.max(left, Math.min(target.right, Math.floor(x) + reachX + 1)) | 0;
  const top = Math.max(target.top, Math.min(target.bottom, Math.floor(y) - reachY)) | 0;
  const bottom = Math.max(top, Math.min(target.bottom, Math.floor(y) + reachY + 1)) | 0;
  const light = scalePixel(pixel, weight);
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const value = shape.shade(column + 0.5 - x, row + 0.5 - y, size);
      if (value === 0) continue;
      const at = row * stride + column;
      if (shape.colored) data[at] = blendSprite(data[at], value, pixel, weight, additive);
      else if (additive) data[at] = addPixels(data[at], scalePixel(light, value));
      else data[at] = mixPixels(data[at], pixel, (value * weight) >> 8);
    }
  }
}

function blendSprite(below: number, value: number, tint: number, weight: number, additive: boolean): number {
  const pixel = scalePixel(tint === WHITE ? value : tintPixel(value, tint), weight);
  return additive ? addPixels(below, pixel) : over(pixel, below);
}

function tintPixel(pixel: number, tint: number): number {
  const red = ((pixel & 255) * ((tint & 255) + 1)) >> 8;
  const green = (((pixel >> 8) & 255) * (((tint >> 8) & 255) + 1)) >> 8;
  const blue = (((pixel >> 16) & 255) * (((tint >> 16) & 255) + 1)) >> 8;
  return (pixel & 0xff000000) | (blue << 16) | (green << 8) | red;
}
