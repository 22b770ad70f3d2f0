import { skia } from "../canvas.js";
import { hexColor, parseColor } from "../color.js";
import { straightPixel } from "../pixels.js";
import { paintCalls } from "../record/record-context.js";
import type { Color, Gradient } from "./items.js";

const parser = skia.createCanvas(1, 1).getContext("2d");

function colorOf(css: string): Color {
  parser.fillStyle = css;
  const text = parser.fillStyle;
  if (/^#\w{6}$/.test(text)) return { rgb: text, opacity: 1 };
  // From the text where it can be, because a pixel loses the hue of a faint colour, which a gradient would show.
  const [red, green, blue, opacity] = /^rgba\((.*)\)$/.exec(text)?.[1].split(",").map(Number) ?? [];
  if (opacity !== undefined) return { rgb: hexColor(red | (green << 8) | (blue << 16)), opacity };
  const pixel = parseColor(css) ?? 0;
  return { rgb: hexColor(straightPixel(pixel)), opacity: (pixel >>> 24) / 255 };
}

/** Viewers agree on a gradient that has a length, and on circles of which the second holds the first. */
function isPortable(name: unknown, geometry: number[]): boolean {
  if (name === "createLinearGradient") return geometry[0] !== geometry[2] || geometry[1] !== geometry[3];
  const [x0, y0, r0, x1, y1, r1] = geometry;
  return name === "createRadialGradient" && (x1 - x0) ** 2 + (y1 - y0) ** 2 < (r1 - r0) * Math.abs(r1 - r0);
}

/** A `fillStyle` or `strokeStyle` as SVG and PDF have it. Undefined for one that only pixels can show. */
export function paintOf(style: string | object): Color | Gradient | undefined {
  if (typeof style === "string") return colorOf(style);
  const [[name, ...args] = [], ...stops] = paintCalls.get(style) ?? [];
  if (name === "createPattern" || stops.length === 0) return undefined;
  const geometry = args.slice(0, name === "createLinearGradient" ? 4 : 6).map(Number);
  if (!isPortable(name, geometry)) return undefined;
  const colors = stops.map(([offset, color]) => ({ ...colorOf(String(color)), offset: Number(offset) }));
  return { geometry, stops: colors.sort((a, b) => a.offset - b.offset) };
}
