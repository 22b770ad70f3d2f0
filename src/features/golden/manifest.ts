import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import * as v from "valibot";
import { MotionsimError, messageOf } from "../../base/errors.js";
import { canonicalJson } from "../../base/hashes.js";
import { LIMITS } from "../../base/limits.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import { hash, integer, label, parseStrictly, specSchema, toolchainEntries } from "../../render/recipe/schema.js";
import type { Rasterizer } from "./rasterizer.js";

export const MANIFEST_FILE = "golden-manifest.json";

/** It changes with the layout of this file, and with the way that any of its hashes is computed. */
export const MANIFEST_VERSION = 1;

/** What is known of one recorded frame. */
export interface Golden extends Rasterizer {
  /** Its entry's name. */
  name: string;
  frame: number;
  stateHash: string;
  /** Of the decoded pixels. */
  pixelHash: string;
  /** Of the PNG's bytes, which saves decoding a file that nobody has touched. */
  fileHash: string;
  recipe: FrameSpec;
}

/** The goldens of one folder, by file name. */
export type Manifest = Map<string, Golden>;

/** What a folder's manifest holds. With `damage`, which says what is wrong with it, nothing could be read. */
export interface Recorded {
  manifest: Manifest;
  damage?: string;
}

const schema = v.strictObject({
  version: v.literal(MANIFEST_VERSION),
  goldens: v.record(
    // An update deletes these files, so none may lie outside the folder.
    v.pipe(label, v.regex(/^[^/\\:]+\.png$/, "Expected a PNG's name without a folder")),
    v.strictObject({
      name: v.string(),
      frame: integer(0, LIMITS.frames),
      stateHash: hash,
      pixelHash: hash,
      fileHash: hash,
      ...toolchainEntries,
      rounding: hash,
      recipe: specSchema,
    }),
  ),
});

/** The manifest in `folder`; an empty one where there is none. */
export function readManifest(folder: string): Recorded {
  const path = relative(".", join(folder, MANIFEST_FILE));
  if (!existsSync(path)) return { manifest: new Map() };
  const text = new TextDecoder().decode(readFileSync(path));
  let version: unknown;
  try {
    if (/^<{7} /m.test(text)) throw new Error("It holds a merge conflict.");
    const data = JSON.parse(text);
    version = data?.version;
    return { manifest: new Map(Object.entries(parseStrictly(schema, data, "Its content").goldens)) };
  } catch (error) {
    if (typeof version === "number" && version > MANIFEST_VERSION) {
      const cause = `${path} has version ${version}; this motionsim reads version ${MANIFEST_VERSION}.`;
      throw new MotionsimError(`${cause} Upgrade motionsim.`);
    }
    const cause = error instanceof SyntaxError ? "It is not JSON" : messageOf(error).replace(/\.$/, "");
    return { manifest: new Map(), damage: `The manifest ${path} is damaged. ${cause}.` };
  }
}

const FIELD_ORDER = [
  "name",
  "frame",
  "stateHash",
  "pixelHash",
  "fileHash",
  "platform",
  "rounding",
  "canvas",
  "motionsim",
  "recipe",
] as const;

/** The file's text: in name order and with each recipe on one line, so that it reads well in a diff. */
export function formatManifest(manifest: Manifest): string {
  const goldens = [...manifest.keys()].sort().map((file) => {
    const golden = manifest.get(file) as Golden;
    const lines = FIELD_ORDER.map((key) => `      "${key}": ${canonicalJson(golden[key])}`);
    return `    ${JSON.stringify(file)}: {\n${lines.join(",\n")}\n    }`;
  });
  return `{\n  "version": ${MANIFEST_VERSION},\n  "goldens": {\n${goldens.join(",\n")}\n  }\n}\n`;
}

/** A name as part of a file's: the same on every file system, whatever its rules for case and characters. */
export const fileStem = (name: string): string =>
  [
    ...name
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M}_]+/gu, "-"),
  ]
    .slice(0, 56)
    .join("")
    .replace(/^-|-$/g, "") || "golden";
