import type { Canvas } from "@napi-rs/canvas";
import type { Pixels } from "../sim/scene.js";
import { noteReadBack } from "./read-back.js";

export const createPixels = (width: number, height: number): Pixels => ({
  width,
  height,
  data: new Int32Array(width * height),
});

/** A copy of a canvas's pixels. Its memory is freed only when the event loop turns. */
export function readCanvas(canvas: Canvas): Pixels {
  const { width, height } = canvas;
  const bytes = canvas.data();
  noteReadBack(bytes.length);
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
