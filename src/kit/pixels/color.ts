import { mixPixels, weightOf } from "../../base/blend.js";

/** A colour for the pixel tools: a number 0xRRGGBB, which fits in a typed array, or the text `#rrggbb` or `#rgb`. */
export type Color = number | string;

/** A colour as the number 0xRRGGBB. */
export function toColor(color: Color): number {
  if (typeof color === "number") return color & 0xffffff;
  const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(String(color).trim())?.[1];
  if (!digits) throw new RangeError(`expected a colour such as "#ff8800" or 0xff8800, not ${JSON.stringify(color)}`);
  return Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

/** A level cut to a whole number from 0 to 255. NaN is 0. */
export const toLevel = (level: number): number => (level >= 255 ? 255 : level > 0 ? level | 0 : 0);

/** The colour with these channels, each from 0 to 255. */
export const rgb = (red: number, green: number, blue: number): number =>
  (toLevel(red) << 16) | (toLevel(green) << 8) | toLevel(blue);

/** The colour with this hue, in degrees, and this saturation and lightness, each from 0 to 1. */
export function hsl(hue: number, saturation: number, lightness: number): number {
  const swing = saturation * Math.min(lightness, 1 - lightness);
  const level = (peak: number) => {
    const turns = (hue - peak) / 360;
    const degreesAway = 360 * Math.abs(turns - Math.round(turns));
    return 255 * (lightness + swing * Math.max(-1, Math.min(1, (90 - degreesAway) / 30))) + 0.5;
  };
  return rgb(level(0), level(120), level(240));
}

/** The colour at `amount` of the way from `from` (0) to `to` (1). */
export const mixColors = (from: Color, to: Color, amount: number): number =>
  mixPixels(toColor(from), toColor(to), weightOf(amount));
