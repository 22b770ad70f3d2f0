import { readFileSync } from "node:fs";
import { UsageError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import { skia } from "../canvas.js";

/** As in `@font-face`. Without any, a face serves every weight and style. */
export interface FaceDescriptors {
  /** One weight, or the range of a variable font: "100 900". */
  weight?: string | number;
  style?: string;
  stretch?: string;
}

/** One font file. */
export interface Face {
  /** Stands for its bytes and descriptors. */
  id: string;
  descriptors: FaceDescriptors;
  /** Fonts are registered as bytes, since the library cannot open a path that leads into one of Yarn's archives. */
  read(): Buffer;
}

/** What `ctx.font` asks of a family. */
export interface FaceStyle {
  weight: number;
  italic: boolean;
}

const registered = new Set<string>();

/**
 * Gives faces to the library as one family, and returns its name. The library's fonts are shared by the whole
 * process, so the name follows from the faces alone: no other scene can change what it means.
 */
export function familyOf(...faces: Face[]): string {
  const family = `motionsim ${faces.map(({ id }) => id).join(" ")}`;
  if (!registered.has(family)) {
    for (const { id, read, descriptors } of faces) {
      if (!skia.GlobalFonts.register(read(), family, descriptors as object)) {
        throw new UsageError(`The font ${id} cannot be read. Install its package again.`);
      }
    }
    registered.add(family);
  }
  return family;
}

export const fileFace = (id: string, path: string, { weight, italic }: FaceStyle): Face => ({
  id,
  descriptors: { weight, style: italic ? "italic" : "normal" },
  read: () => readFileSync(path),
});

/** How badly a face fits, in the order of CSS font matching: the style first, then the nearest weight on the right side. */
function misfit({ descriptors }: Face, { weight, italic }: FaceStyle): number {
  const range = String(descriptors.weight ?? "")
    .replace(/bold/i, "700")
    .match(/[\d.]+/g)
    ?.map(Number) ?? [400];
  const nearest = Math.min(Math.max(weight, Math.min(...range)), Math.max(...range));
  const heavier = nearest > weight;
  const side = weight > 500 ? Number(!heavier) : heavier ? (weight >= 400 && nearest <= 500 ? 0 : 2) : 1;
  const wrongStyle = /italic|oblique/i.test(descriptors.style ?? "") !== italic;
  return Number(wrongStyle) * 1e4 + (nearest === weight ? 0 : side * 1e3 + Math.abs(nearest - weight));
}

/** The faces that fit best. There are several when a family comes in subsets; the one added last is first. */
export function matchFaces(family: readonly Face[], style: FaceStyle): Face[] {
  const least = Math.min(...family.map((face) => misfit(face, style)));
  return family.filter((face) => misfit(face, style) === least).reverse();
}

const UNCOMPRESSED: Record<string, string> = {
  "Inter-400": "Inter-Regular.ttf",
  "Inter-700": "Inter-Bold.ttf",
  "JetBrainsMono-400": "JetBrainsMono-Regular.ttf",
  MissingGlyph: "MissingGlyph.ttf",
};

const bundledFace = (id: string, style: FaceStyle = { weight: 400, italic: false }): Face =>
  fileFace(id, packagePath(`fonts/${UNCOMPRESSED[id] ?? `${id}.woff2`}`), style);

function bundledFamily(name: string, lightest: number, heaviest: number): Face[] {
  const faces: Face[] = [];
  for (let weight = lightest; weight <= heaviest; weight += 100) {
    faces.push(bundledFace(`${name}-${weight}`, { weight, italic: false }));
    faces.push(bundledFace(`${name}-${weight}-italic`, { weight, italic: true }));
  }
  return faces;
}

export const SANS = bundledFamily("Inter", 100, 900);
const MONO = bundledFamily("JetBrainsMono", 100, 800);
const SERIF = bundledFamily("STIXTwoText", 400, 700);

/** For characters that the named families lack, in order. */
export const FALLBACKS = [SANS, [bundledFace("NotoSansMath")], MONO, [bundledFace("DejaVuSans-symbols")], SERIF];

/** It has every character, so a list that ends in it never reaches the machine's fonts. */
export const LAST_RESORT = bundledFace("MissingGlyph");

const STAND_INS: [RegExp, Face[]][] = [
  [/mono(?!t)|courier|consol|menlo|monaco|\bcode\b/, MONO],
  [/sans|^inter\b|arial|helvetica|verdana|tahoma|trebuchet|calibri|lucida|^roboto$|^segoe ui$|system|ui-rounded/, SANS],
  [/serif|times|georgia|garamond|palatino|cambria|baskerville|bookman|didot|stix|^math$/, SERIF],
];

/** The bundled family that stands in for a generic or well-known name, given in lower case. */
export const standInFor = (name: string): Face[] | undefined => STAND_INS.find(([names]) => names.test(name))?.[1];
