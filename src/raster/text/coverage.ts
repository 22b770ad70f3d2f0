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

/** Whether a face can draw a character. */
export type Coverage = (face: Face, character: string) => boolean;

/** `measure` gives a character's width in em, in a list of families. */
function coverageBy(measure: (families: string, character: string) => number): Coverage {
  const answers = new WeakMap<Face, Map<string, boolean>>();
  return (face, character) => {
    const known = answers.get(face) ?? new Map<string, boolean>();
    answers.set(face, known);
    if (!known.has(character)) {
      known.set(character, measure(`'${familyOf(face)}', '${familyOf(LAST_RESORT)}'`, character) < MISSING_WIDTH);
    }
    return known.get(character) as boolean;
  };
}

const ruler = skia.createCanvas(1, 1).getContext("2d");

/** The canvas's shaper composes some characters from parts, and leaves others invisible. */
export const onCanvas = coverageBy(
  (families, character) => Object.assign(ruler, { lang: "en", font: `1px ${families}` }).measureText(character).width,
);

/** Text in an SVG is not shaped, so a font must have the character itself. Its width is where the next one starts. */
export const inSvg = coverageBy((families, character) => {
  const text = `<text y="5" font-size="1" font-family="${families}">${character}|</text>`;
  const outlines = skia.convertSVGTextToPath(
    `<svg xmlns="http://www.w3.org/2000/svg" width="9999" height="9">${text}</svg>`,
  );
  return Math.max(...[...String(outlines).matchAll(/translate\(([\d.]+)/g)].map(([, x]) => Number(x)));
});
