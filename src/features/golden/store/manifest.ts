import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import * as v from "valibot";
import { MotionsimError, messageOf } from "../../../base/errors.js";
import { LIMITS } from "../../../base/limits.js";
import type { FrameSpec } from "../../../render/recipe/recipe.js";
import { hash, integer, label, parseStrictly, specSchema, toolchainEntries } from "../../../render/recipe/schema.js";
import type { Sources } from "../diagnosis/sources.js";
import type { Outline } from "../diagnosis/state-outline.js";
import type { StepHashes } from "../diagnosis/steps.js";
import type { PixelToolchain } from "../toolchain.js";

export const MANIFEST_FILE = "golden-manifest.json";

/** It changes with the layout of this file, and with the way that any of its hashes is computed. */
export const MANIFEST_VERSION = 2;

/** What is known of one recorded frame. One from version 1 has none of the optional fields. */
export interface Golden extends PixelToolchain {
  /** Its entry's name. */
  name: string;
  frame: number;
  stateHash: string;
  /** Of the decoded pixels. */
  pixelHash: string;
  /** Of the PNG's bytes, which saves decoding a file that nobody has touched. */
  fileHash: string;
  recipe: FrameSpec;
  /** The project file that recorded it, from the goldens' folder. A test's goldens have none. */
  project?: string;
  /** Of the drawing calls, unless something was drawn that no call shows. */
  callsHash?: string;
  sources?: Sources;
  steps?: StepHashes;
  state?: Outline;
}

/** The goldens of one folder, by file name. */
export type Manifest = Map<string, Golden>;

/** What a folder's manifest holds. With `damage`, which says what is wrong with it, nothing could be read. */
export interface Recorded {
  manifest: Manifest;
  damage?: string;
}

const tick = integer(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
const labels = v.record(v.string(), label);

const schema = v.strictObject({
  version: v.picklist([1, MANIFEST_VERSION]),
  // The frames of a scene share one list of sources, which they name by its hash.
  sources: v.optional(v.record(hash, v.strictObject({ files: labels, packages: labels })), {}),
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
      project: v.optional(v.string()),
      callsHash: v.optional(hash),
      sources: v.optional(hash),
      steps: v.optional(
        v.strictObject({ from: tick, to: tick, every: integer(1, LIMITS.steps), hashes: v.array(v.string()) }),
      ),
      state: v.optional(v.custom<Outline>(() => true)),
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
    const { goldens, sources } = parseStrictly(schema, data, "Its content");
    const manifest: Manifest = new Map();
    for (const [file, golden] of Object.entries(goldens)) {
      manifest.set(file, { ...golden, sources: golden.sources ? sources[golden.sources] : undefined });
    }
    return { manifest };
  } catch (error) {
    if (typeof version === "number" && version > MANIFEST_VERSION) {
      const cause = `${path} has version ${version}; this motionsim reads up to version ${MANIFEST_VERSION}.`;
      throw new MotionsimError(`${cause} Upgrade motionsim.`);
    }
    const cause = error instanceof SyntaxError ? "It is not JSON" : messageOf(error).replace(/\.$/, "");
    return { manifest: new Map(), damage: `The manifest ${path} is damaged. ${cause}.` };
  }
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
