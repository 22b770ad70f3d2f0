// Arithmetic on premultiplied 0xAABBGGRR pixels, two channels to a multiplication.

/** `normal` paints over what is there. `add` adds light to it, as the canvas's `lighter` does. */
export type Blend = "normal" | "add";

/** Refuses a blend that plain JavaScript misspelt, which would otherwise pass as `normal`. */
export function isAdditive(blend: Blend): boolean {
  if (blend !== "normal" && blend !== "add") throw new RangeError(`blend must be "normal" or "add", not "${blend}"`);
  return blend === "add";
}

/** An opacity as a weight from 0 to 256. NaN is 0. */
export function weightOf(opacity: number): number {
  return opacity >= 1 ? 256 : opacity > 0 ? (opacity * 256 + 0.5) | 0 : 0;
}

/** Every channel of a pixel times `weight` / 256. */
export function scalePixel(pixel: number, weight: number): number {
  const redBlue = ((Math.imul(pixel & 0xff00ff, weight) + 0x800080) >>> 8) & 0xff00ff;
  return redBlue | ((Math.imul((pixel >>> 8) & 0xff00ff, weight) + 0x800080) & 0xff00ff00);
}

/** `top` composited over `bottom`. */
export function over(top: number, bottom: number): number {
  const clear = 255 - (top >>> 24);
  // Division by 255 with rounding, so that an opaque bottom stays exactly opaque.
  const redBlue = (Math.imul(bottom & 0xff00ff, clear) + 0x800080) | 0;
  const greenAlpha = (Math.imul((bottom >>> 8) & 0xff00ff, clear) + 0x800080) | 0;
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

/** The sum of two pixels, each channel stopping at 255. */
export function addPixels(first: number, second: number): number {
  // The low seven bits of each channel add without touching the next; two of the three top bits mean an overflow.
  const low = (first & 0x7f7f7f7f) + (second & 0x7f7f7f7f);
  const either = first | second;
  const overflow = ((first & second) | (either & low)) & 0x80808080;
  return low | (either & 0x80808080) | (overflow - (overflow >>> 7));
}

/** The opaque pixel of a 0xRRGGBB colour. */
export const opaquePixel = (color: number): number =>
  0xff000000 | ((color & 255) << 16) | (color & 0xff00) | ((color >> 16) & 255);
