import { looseName } from "../../base/errors.js";
import { shortHash } from "../../base/hashes.js";
import { skia } from "../canvas.js";
import { type CssFont, parseFont } from "./css-font.js";
import {
  FALLBACKS,
  type Face,
  type FaceDescriptors,
  type FaceStyle,
  familyOf,
  fileFace,
  LAST_RESORT,
  matchFaces,
  registeredFace,
  SANS,
  standInFor,
} from "./faces.js";
import type { PackageFont } from "./font-packages.js";
import { EMOJI, EMOJI_PACKAGE, missingCharacter, packageFor } from "./missing-character.js";

/** The last resort's one glyph is 2,000 em wide, so a character that measures over this many em is in no other font. */
const MISSING_WIDTH = 1000;
/** Scenes can animate their font and their text, so what is remembered of them is limited. */
const MOST_REMEMBERED = 4096;

/** Every list has a bundled family, and each of those has these. */
const ASCII = /^[ -~]*$/;
/** Control characters but white space, and the half of a pair that `slice` leaves in text that is being typed. */
const NO_CHARACTER = /(?![\t\n\f\r])[\p{Control}\p{Surrogate}]/gu;

export const withoutControls = (text: string): string => (ASCII.test(text) ? text : text.replace(NO_CHARACTER, ""));

/** A letter with its marks, or an emoji with its modifiers, is one character: it must come from one font. */
const charactersOf = (text: string) => [...new Intl.Segmenter("en").segment(text)].map(({ segment }) => segment);

const familyList = (families: Face[][], style: FaceStyle): string =>
  [...families.flatMap((family) => matchFaces(family, style)), LAST_RESORT].map((face) => `"${familyOf(face)}"`).join();

const ruler = skia.createCanvas(1, 1).getContext("2d");
ruler.lang = "en";

/** Asks the library's own shaper, which knows what it can compose from parts and what it leaves invisible. */
function missingFrom(families: Face[][], style: FaceStyle, text: string): string[] {
  ruler.font = `1px ${familyList(families, style)}`;
  const tooWide = (part: string) => ruler.measureText(part).width > MISSING_WIDTH;
  return tooWide(text) ? [...new Set(charactersOf(text))].filter(tooWide) : [];
}

/** A font as the library must be given it, so that it draws some text with our files and no others. */
export interface ResolvedFont {
  native: string;
  pixels: number;
}

/** The fonts of one scene or page: its own, the installed font packages, and the bundled ones. */
export class FontSet {
  readonly #own = new Map<string, Face[]>();
  readonly #packages = new Map<string, Face[]>();
  readonly #resolved = new Map<string, ResolvedFont>();

  constructor(packages: readonly PackageFont[] = []) {
    for (const font of packages) {
      const face = fileFace(`${font.package}-${font.weight}-${font.hash}`, font.path, font);
      this.#packages.set(font.package, [...(this.#packages.get(font.package) ?? []), face]);
    }
  }

  /** Adds a face to a family. Text that is drawn from now on uses it, even if `ctx.font` was set before. */
  add(family: string, bytes: Uint8Array, { weight, style, stretch }: FaceDescriptors = {}): void {
    const [copy, descriptors] = [Buffer.from(bytes), { weight, style, stretch }];
    const face = { id: shortHash(shortHash(copy) + JSON.stringify(descriptors)), descriptors, read: () => copy };
    try {
      familyOf(face);
    } catch (cause) {
      throw new Error("it is not a font that can be read", { cause });
    }
    this.#addFace(family, face);
  }

  /** Adds a family that the library already has. */
  addRegistered(name: string, family: string): void {
    this.#addFace(name, registeredFace(family));
  }

  /** A set to which faces can be added without changing this one. */
  copy(): FontSet {
    const copy = new FontSet();
    for (const [name, faces] of this.#own) copy.#own.set(name, faces);
    for (const [name, faces] of this.#packages) copy.#packages.set(name, faces);
    return copy;
  }

  #addFace(family: string, face: Face): void {
    const name = family.toLowerCase();
    this.#own.set(name, [...(this.#own.get(name) ?? []), face]);
    this.#resolved.clear();
  }

  /** `font` is as `ctx.font` reads back. Throws if no font has a character of `text`. */
  resolve(font: string, text: string, lang: string): ResolvedFont {
    // Digits never decide the fonts, so a changing reading is resolved once.
    const key = ASCII.test(text) ? font : `${font}\n${lang}\n${text.replace(/\d+/g, "0")}`;
    let resolved = this.#resolved.get(key);
    if (!resolved) {
      const css = parseFont(font);
      const list = familyList(this.familiesFor(css, text, lang), css);
      resolved = { native: `${css.styleAndSize} ${list}`, pixels: css.pixels };
      if (this.#resolved.size >= MOST_REMEMBERED) this.#resolved.clear();
      this.#resolved.set(key, resolved);
    }
    return resolved;
  }

  /** The families that a list names, in its order. A bundled one is always among them. */
  named(names: readonly string[]): Face[][] {
    const installed = (name: string) => [...this.#packages].find(([key]) => looseName(key) === looseName(name))?.[1];
    const families = names.map((name) => this.#own.get(name) ?? installed(name) ?? standInFor(name) ?? []);
    const bundled = families.some((family) => FALLBACKS.includes(family));
    return [...new Set(bundled ? families : [...families, SANS])].filter((family) => family.length);
  }

  /** The named families, then as many more as `text` needs. Throws if no font has one of its characters. */
  familiesFor(font: Pick<CssFont, "families" | "weight" | "italic">, text: string, lang: string): Face[][] {
    const { families, missing } = this.#search(font, text, lang);
    if (missing.length === 0) return families;
    const wanted = packageFor(missing[0], text, lang);
    throw missingCharacter(missing[0], text, wanted && !this.#packages.has(wanted) ? wanted : undefined);
  }

  /** `text` with a question mark for each character that no font has: for our own labels, which must not fail. */
  printable(text: string): string {
    const { missing } = this.#search(parseFont("10px sans-serif"), withoutControls(text), "en");
    return charactersOf(text)
      .map((character) => (missing.includes(character) ? "?" : character))
      .join("");
  }

  /** The result follows from the arguments alone, not from what was drawn before, so every thread finds the same. */
  #search(font: Pick<CssFont, "families" | "weight" | "italic">, text: string, lang: string) {
    const families = this.named(font.families);
    // Text fonts have plain forms of a few emoji, such as the heart. The shaper prefers one in colour.
    const emoji = EMOJI.test(text) && this.#packages.get(EMOJI_PACKAGE);
    if (emoji) families.push(emoji);
    let missing = ASCII.test(text) ? [] : missingFrom(families, font, text);
    const tryFamily = (family: Face[] | undefined) => {
      if (!family || missing.length === 0 || families.includes(family)) return;
      const left = missingFrom([...families, family], font, text);
      if (left.length < missing.length) families.push(family);
      missing = left;
    };
    for (const family of FALLBACKS) tryFamily(family);
    for (const character of missing) tryFamily(this.#packages.get(packageFor(character, text, lang) ?? ""));
    for (const family of this.#packages.values()) tryFamily(family);
    return { families, missing };
  }
}
