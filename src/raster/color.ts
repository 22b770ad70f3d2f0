import { skia } from "./canvas.js";
import { readCanvas } from "./pixels.js";

/** A CSS colour as a premultiplied pixel, or undefined if it is none. */
export function parseColor(color: string): number | undefined {
  const canvas = skia.createCanvas(1, 1);
  const ctx = canvas.getContext("2d");
  // A canvas ignores what it cannot parse, which leaves this gradient in place.
  ctx.fillStyle = ctx.createLinearGradient(0, 0, 1, 1);
  ctx.fillStyle = color;
  if (typeof ctx.fillStyle !== "string") return undefined;
  ctx.fillRect(0, 0, 1, 1);
  return readCanvas(canvas).data[0];
}

/** The colour channels of a pixel as `#rrggbb`. */
export const hexColor = (pixel: number): string => `#${Buffer.from([pixel, pixel >> 8, pixel >> 16]).toString("hex")}`;
