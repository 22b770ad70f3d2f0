import { looseName } from "../../base/errors.js";
import { shortHash } from "../../base/hashes.js";
import { ASCII, type Coverage, charactersOf, onCanvas, withoutControls } from "./coverage.js";
import { type CssFont, parseFont } from "./css-font.js";
import {
  FALLBACKS,
  type Face,
  type FaceDescriptors,
  familyOf,
  fileFace,
  LAST_RESORT,
  matchFaces,
  SANS,
  standInFor,
} from "./faces.js";
import type { PackageFont } from "./font-packages.js";
import { EMOJI, EMOJI_PACKAGE, missingCharacter, packageFor } from "./missing-character.js";

/** Scenes can animate their font and their text, so what is remembered of them is limited. */
const MOST_REMEMBERED = 4096;

type FontRequest = Pick<CssFont, "families" | "weight" | "italic">;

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
    const name = family.toLowerCase();
    this.#own.set(name, [...(this.#own.get(name) ?? []), face]);
    this.#resolved.clear();
  }

  /** A set to which faces can be added without changing this one. */
  copy(): FontSet {
    const copy = new FontSet();
    for (const [name, faces] of this.#own) copy.#own.set(name, faces);
    for (const [name, faces] of this.#packages) copy.#packages.set(name, faces);
    return copy;
  }

  /** `font` is as `ctx.font` reads back. Throws if no font has a character of `text`. */
  resolve(font: string, text: string, lang: string): ResolvedFont {
    // Digits never decide the fonts, so a changing reading is resolved once.
    const key = ASCII.test(text) ? font : `${font}\n${lang}\n${text.replace(/\d+/g, "0")}`;
    let resolved = this.#resolved.get(key);
    if (!resolved) {
      const css = parseFont(font);
      const faces = this.familiesFor(css, text, lang).flatMap((family) => matchFaces(family, css));
      const list = [...faces, LAST_RESORT].map((face) => `"${familyOf(face)}"`).join();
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
  familiesFor(font: FontRequest, text: string, lang: string, covers = onCanvas): Face[][] {
    const { families, missing } = this.#search(font, text, lang, covers);
    if (missing.length === 0) return families;
    const wanted = packageFor(missing[0], text, lang);
    throw missingCharacter(missing[0], text, wanted && !this.#packages.has(wanted) ? wanted : undefined);
  }

  /** `text` with a question mark for each character that no font has: for our own labels, which must not fail. */
  printable(text: string): string {
    const { missing } = this.#search(parseFont("10px sans-serif"), withoutControls(text), "en", onCanvas);
    return charactersOf(text)
      .map((character) => (missing.includes(character) ? "?" : character))
      .join("");
  }

  /** The result follows from the arguments alone, not from what was drawn before, so every thread finds the same. */
  #search(font: FontRequest, text: string, lang: string, covers: Coverage) {
    const families = this.named(font.families);
    // Text fonts have plain forms of a few emoji, such as the heart. The shaper prefers one in colour.
    const emoji = EMOJI.test(text) && this.#packages.get(EMOJI_PACKAGE);
    if (emoji) families.push(emoji);
    let missing = ASCII.test(text) ? [] : [...new Set(charactersOf(text))].filter((each) => !ASCII.test(each));
    const tryFamily = (family: Face[] | undefined) => {
      if (!family || missing.length === 0) return;
      const faces = matchFaces(family, font);
      const left = missing.filter((character) => !faces.some((face) => covers(face, character)));
      if (left.length < missing.length && !families.includes(family)) families.push(family);
      missing = left;
    };
    for (const family of [...families, ...FALLBACKS]) tryFamily(family);
    for (const character of missing) tryFamily(this.#packages.get(packageFor(character, text, lang) ?? ""));
    for (const family of this.#packages.values()) tryFamily(family);
    return { families, missing };
  }
}
