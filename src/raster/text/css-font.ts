import type { FaceStyle } from "./faces.js";

export interface CssFont extends FaceStyle {
  /** All that comes before the families. */
  styleAndSize: string;
  pixels: number;
  /** In lower case. */
  families: string[];
}

const FAMILY = /"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|[^,\s][^,]*/g;

/** The names in a `font-family` list, in lower case. */
export const parseFamilies = (list: string): string[] =>
  [...list.matchAll(FAMILY)].map(([bare, double, single]) =>
    (double ?? single ?? bare.trim().replace(/\s+/g, " ")).replace(/\\(.)/g, "$1").toLowerCase(),
  );

/** Takes a font as `ctx.font` reads back: the library has checked it and given its size in pixels, as a browser does. */
export function splitFont(font: string): { styleAndSize: string; list: string } {
  const end = font.indexOf("px ") + 2;
  return { styleAndSize: font.slice(0, end), list: font.slice(end + 1) };
}

export function parseFont(font: string): CssFont {
  const { styleAndSize, list } = splitFont(font);
  const words = styleAndSize.split(" ");
  return {
    styleAndSize,
    weight: words.includes("bold") ? 700 : Number(words.find(Number) ?? 400),
    italic: words.includes("italic") || words.includes("oblique"),
    pixels: Number.parseFloat(words[words.length - 1]),
    families: parseFamilies(list),
  };
}

/** Inter's measures, in em. */
const FONT_UNITS: Record<string, number> = { ex: 0.546, ch: 0.631, cap: 0.728, ic: 1, lh: 1.21 };
/** Quoted names are matched only to be passed over. */
const FONT_LENGTH = /"[^"]*"|'[^']*'|(?<![\w.-])(\d*\.?\d+)(r?)(ex|ch|cap|ic|lh)\b/gi;

/** The library would take these units from the machine's default font. */
export const withoutFontUnits = (font: string): string =>
  font.replace(FONT_LENGTH, (all, amount, root, unit) =>
    unit ? `${amount * FONT_UNITS[unit.toLowerCase()]}${root}em` : all,
  );
