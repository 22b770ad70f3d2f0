import { inSvg, withoutControls } from "./coverage.js";
import { parseFamilies } from "./css-font.js";
import { type Face, type FaceStyle, familyOf, LAST_RESORT, matchFaces } from "./faces.js";
import type { FontSet } from "./font-set.js";
import { decodeEntities, replaceAttribute, replaceCss } from "./svg-markup.js";

const COMMENT = /<!--.*?-->/gs;
const TEXT_ELEMENT = /<((?:\w+:)?text)(?:\s[^>]*)?(?<!\/)>(.*?)<\/\1\s*>/gs;
const ROOT = /<(?:\w+:)?svg(?=[\s>])/;
const FONT_FACE = /@font-face\s*\{[^}]*\}/gi;
/** A `font-family` or `font` declaration up to its families, and then those. */
const DECLARATION =
  /((?<![\w-])(?:font-family\s*:|font\s*:[^;}"']*?(?:\d(?!deg)[a-z%]+|\)|small(?!-)|medium|larger?|smaller)(?:\s*\/\s*[^\s;}]+)?(?=[\s"'])))((?:"[^"]*"|'[^']*'|[^;}!"'])+)/gi;
const INHERITED = /^\s*(inherit|unset|revert)\s*$/i;

/** The library sets the characters of an SVG's text side by side, from left to right, without shaping them. */
const NEEDS_SHAPING =
  /[\p{Mark}\p{Emoji_Modifier}\p{Regional_Indicator}\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]|\u200d/u;
/** It would draw a box for these. The joiner stays, so that what it joins is refused. */
const INVISIBLE = /(?!\u200d)\p{Default_Ignorable_Code_Point}/gu;

/** A `<text>` element without invisible characters, and with each accent made one with its letter where that can be. */
const withDrawableText = (element: string): string =>
  withoutControls(
    element.replace(/&#\w+;/g, (entity) => (decodeEntities(entity) > "~" ? decodeEntities(entity) : entity)),
  )
    .replace(INVISIBLE, "")
    .replace(/[\u2028\u2029]/g, " ")
    .normalize();

/** Replaces each list of families in an SVG's attributes and style sheets. */
function replaceFamilies(svg: string, replace: (names: string[]) => string): string {
  const inList = (list: string) => (INHERITED.test(list) ? list : replace(parseFamilies(list)));
  const inCss = (css: string) =>
    css.replace(FONT_FACE, "").replace(DECLARATION, (_, start, list) => `${start} ${inList(list)}`);
  return replaceAttribute(replaceCss(svg, inCss), "font-family", inList);
}

/** Every weight and style that the cascade could give to some text. Loading all of a family would be slow. */
function stylesIn(svg: string): FaceStyle[] {
  const declarations = svg.match(/\bfont(-weight|-style)?\s*[:=]\s*["']?[^;}"'>]*/gi)?.join() ?? "";
  const weights = [400, ...(declarations.match(/\b\d{3}\b(?![.%])/g) ?? []).map(Number)];
  if (/bold/i.test(declarations)) weights.push(700);
  if (/bolder|lighter/i.test(declarations)) weights.push(100, 700, 900);
  const slants = /italic|oblique/i.test(declarations) ? [false, true] : [false];
  return [...new Set(weights)].flatMap((weight) => slants.map((italic) => ({ weight, italic })));
}

/** `fonts`, and the faces that the SVG carries as data URLs. */
function withEmbeddedFonts(svg: string, fonts: FontSet): FontSet {
  const all = fonts.copy();
  for (const rule of decodeEntities(svg).match(FONT_FACE) ?? []) {
    const [family, weight, style] = ["family", "weight", "style"].map(
      (name) => new RegExp(`font-${name}\\s*:\\s*([^;}]+)`, "i").exec(rule)?.[1],
    );
    const data = /url\(\s*["']?data:[^,]*;base64,([^"')]+)/i.exec(rule)?.[1];
    if (family && data) all.add(parseFamilies(family)[0], Buffer.from(data, "base64"), { weight, style });
  }
  return all;
}

/** An SVG whose text can reach only our fonts and the scene's. Throws for text that would be drawn wrongly. */
export function withPortableFonts(source: string, sceneFonts: FontSet): string {
  const svg = source.replace(COMMENT, "").replace(TEXT_ELEMENT, withDrawableText);
  const texts = [...svg.matchAll(TEXT_ELEMENT)].map(([, , content]) =>
    decodeEntities(content.replace(/<!\[CDATA\[(.*?)\]\]>|<[^>]*>/gs, "$1")).replace(/[ \t\r\n]+/g, " "),
  );
  if (texts.length === 0) return source;
  const unshaped = texts.find((text) => NEEDS_SHAPING.test(text));
  if (unshaped) {
    throw new Error(
      `its text "${unshaped.trim()}" has marks, joined letters or right-to-left writing, which cannot be laid out in an SVG. ` +
        "Export it with the text as outlines, or draw that text with fillText",
    );
  }
  const fonts = withEmbeddedFonts(svg, sceneFonts);
  const styles = stylesIn(svg);

  // Which list applies to which text is for the library to work out. So every list ends in all that any text needs.
  const families: string[] = [];
  replaceFamilies(svg, (names) => {
    families.push(...names);
    return "";
  });
  const needed = styles.flatMap((style) => fonts.familiesFor({ families, ...style }, texts.join(" "), "en", inSvg));
  const native = (family: Face[]) => `'${familyOf(...new Set(styles.flatMap((style) => matchFaces(family, style))))}'`;
  const list = (names: string[]) => [...new Set([...fonts.named(names), ...needed, [LAST_RESORT]])].map(native).join();

  // Browsers draw text that names no family in a serif.
  const rewritten = replaceFamilies(svg, list);
  const root = rewritten.slice(rewritten.search(ROOT)).split(">", 1)[0];
  const defaults = [
    /\sfont-family\s*=/.test(root) ? "" : ` font-family="${list(["serif"])}"`,
    /\s(xml:)?lang\s*=/.test(root) ? "" : ' xml:lang="en"',
  ];
  return rewritten.replace(ROOT, (tag) => tag + defaults.join(""));
}
