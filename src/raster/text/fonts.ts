import { packagePath } from "../../base/package.js";
import { skia } from "../canvas.js";

// The canvas finds installed fonts by name, and for any character that the named fonts lack. Both would make pixels
// depend on the machine, so every font list is rewritten to registered fonts and ends in one that has every character.
const SANS = "motionsim sans";
const MONO = "motionsim mono";
const MISSING = "motionsim missing";

const BUNDLED = [
  { file: "Inter-Regular.ttf", family: SANS, weight: 400 },
  { file: "Inter-Bold.ttf", family: SANS, weight: 700 },
  { file: "JetBrainsMono-Regular.ttf", family: MONO, weight: 400 },
  { file: "MissingGlyph.ttf", family: MISSING, weight: 400 },
];

/** A scene's font assets: the family each is registered as, by its lower-case name in the scene. */
export type FontFamilies = ReadonlyMap<string, string>;

let registered = false;

/** Style, weight and size; then the families. */
const SHORTHAND = /^(.*?[\d.](?:px|pt|pc|in|cm|mm|r?em|%)(?:\s*\/\s*\S+)?)\s+(.+)$/i;

/** A CSS font shorthand with its families replaced by the scene's fonts and the bundled ones. */
export function portableFont(font: string, assets: FontFamilies): string | undefined {
  if (!registered) {
    for (const { file, family, weight } of BUNDLED) {
      skia.GlobalFonts.registerFromPath(packagePath(`fonts/${file}`), family, { weight });
    }
    registered = true;
  }
  const [, styleAndSize, list] = SHORTHAND.exec(font.trim()) ?? [];
  if (!list) return undefined;
  const asked = list.split(",").map((name) => name.replace(/["']/g, "").trim().toLowerCase());
  const own = asked.flatMap((name) => assets.get(name) ?? []);
  const bundled = asked.some((name) => /mono|courier|consolas|menlo/.test(name)) ? [MONO, SANS] : [SANS, MONO];
  return `${styleAndSize} ${[...own, ...bundled, MISSING].map((family) => `"${family}"`).join(", ")}`;
}

/** The reverse of `portableFont`: a shorthand in a scene's own terms, which gives the same font when it is set again. */
export function sceneFont(font: string, assets: FontFamilies): string {
  const [, styleAndSize, list] = SHORTHAND.exec(font) ?? [];
  if (!list?.includes(MISSING)) return font;
  const own = [...assets].filter(([, family]) => list.includes(family));
  own.sort(([, a], [, b]) => list.indexOf(a) - list.indexOf(b));
  const generic = list.indexOf(MONO) < list.indexOf(SANS) ? "monospace" : "sans-serif";
  return `${styleAndSize} ${[...own.map(([name]) => `"${name}"`), generic].join(", ")}`;
}
