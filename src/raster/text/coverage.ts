import { skia } from "../canvas.js";
import { type Face, familyOf, LAST_RESORT } from "./faces.js";

/** The last resort's one glyph is 2,000 em wide, so a character that measures over this many em came from it. */
const MISSING_WIDTH = 1000;

/** Every bundled family has these, and every font list has one of those. */
export const ASCII = /^[ -~]*$/;
/** Control characters but white space, and the half of a pair that `slice` leaves in text that is being typed. */
const NO_CHARACTER = /(?![\t\n\f\r])[\p{Control}\p{Surrogate}]/gu;

export const withoutControls = (text: string): string => (ASCII.test(text) ? text : text.replace(NO_CHARACTER, ""));

/** A flag, or a code point with its marks, modifiers and joined parts. `Intl.Segmenter` would take 7 ms to start. */
const CHARACTER = /\p{Regional_Indicator}{2}|.(?:[\p{Grapheme_Extend}\p{Mark}\p{Emoji_Modifier}]|\u200d.?)*/gsu;

/** Splits text into the pieces that must each come from one font. */
export const charactersOf = (text: string): string[] => text.match(CHARACTER) ?? [];

const ruler = skia.createCanvas(1, 1).getContext("2d");
ruler.lang = "en";
const answers = new WeakMap<Face, Map<string, boolean>>();

/** Asks the library's own shaper, which knows what it can compose from parts and what it leaves invisible. */
export function hasCharacter(face: Face, character: string): boolean {
  const known = answers.get(face) ?? new Map<string, boolean>();
  answers.set(face, known);
  if (!known.has(character)) {
    ruler.font = `1px "${familyOf(face)}", "${familyOf(LAST_RESORT)}"`;
    known.set(character, ruler.measureText(character).width < MISSING_WIDTH);
  }
  return known.get(character) as boolean;
}
