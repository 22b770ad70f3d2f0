import type { Canvas } from "@napi-rs/canvas";
import type { Pixels } from "../sim/scene.js";

export const createPixels = (width: number, height: number): Pixels => ({
  width,
  height,
  data: new Int32Array(width * height),
});

/** A copy of a canvas's pixels. Its memory is freed only when the event loop turns. */
export function readCanvas(canvas: Canvas): Pixels {
  const { width, height } = canvas;
  const bytes = canvas.data();
  return { width, height, data: new Int32Array(bytes.buffer, bytes.byteOffset, width * height) };
}

/** One premultiplied pixel with its colour at full strength, as image files store it. */
export function straightPixel(pixel: number): number {
  const alpha = pixel >>> 24;
  if (alpha === 255) return pixel;
  if (alpha === 0) return 0;
  const factor = 255 / alpha;
  const red = Math.min(255, (pixel & 255) * factor + 0.5);
  const green = Math.min(255, ((pixel >> 8) & 255) * factor + 0.5);
  const blue = Math.min(255, ((pixel >> 16) & 255) * factor + 0.5);
  return (alpha << 24) | (blue << 16) | (green << 8) | red;
}

/** Writes `data` to `target` with straight alpha. */
export function unpremultiply(data: Int32Array, target: Int32Array = new Int32Array(data.length)): Int32Array {
  for (let i = 0; i < data.length; i++) target[i] = straightPixel(data[i]);
  return target;
}

/** A copy as the bytes red, green, blue, alpha, not premultiplied: the layout of `ImageData`. */
export const toRgba = ({ data }: Pixels): Uint8ClampedArray => new Uint8ClampedArray(unpremultiply(data).buffer);

/** Every channel of a pixel times `weight` / 256, two channels to a multiplication. */
export function scalePixel(pixel: number, weight: number): number {
  const redBlue = ((Math.imul(pixel & 0xff00ff, weight) + 0x800080) >>> 8) & 0xff00ff;
  return redBlue | ((Math.imul((pixel >>> 8) & 0xff00ff, weight) + 0x800080) & 0xff00ff00);
}

/** `top` composited over `bottom`. */
export function over(top: number, bottom: number): number {
  const clear = 255 - (top >>> 24);
  // Division by 255 with rounding, so that an opaque bottom stays exactly opaque.
  const redBlue = Math.imul(bottom & 0xff00ff, clear) + 0x800080;
  const greenAlpha = Math.imul((bottom >>> 8) & 0xff00ff, clear) + 0x800080;
  const low = ((redBlue + ((redBlue >>> 8) & 0xff00ff)) >>> 8) & 0xff00ff;
  return (top + (low | ((greenAlpha + ((greenAlpha >>> 8) & 0xff00ff)) & 0xff00ff00))) | 0;
}

/** From `from` at weight 0 to `to` at weight 256. Equal pixels stay exact. */
export function mixPixels(from: number, to: number, weight: number): number {
  const rest = 256 - weight;
  const redBlue = Math.imul(from & 0xff00ff, rest) + Math.imul(to & 0xff00ff, weight) + 0x800080;
  const greenAlpha = Math.imul((from >>> 8) & 0xff00ff, rest) + Math.imul((to >>> 8) & 0xff00ff, weight) + 0x800080;
  return ((redBlue >>> 8) & 0xff00ff) | (greenAlpha & 0xff00ff00);
}
