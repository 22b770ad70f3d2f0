import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../../base/hashes.js";
import { VERSION } from "../../base/package.js";
import type { FormatName } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";
import { isFrameFile } from "../../encode/png/files.js";
import type { PartRecord } from "../../render/output/parts.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import type { LockRecord } from "./lock.js";

/** An output as it is on disk. */
export interface Contents {
  digest: string;
  bytes: number;
}

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();

/** Reads an output: its file and any companions, or the frames in its folder. Undefined if any of it is missing. */
export async function readContents(path: string, format: FormatName): Promise<Contents | undefined> {
  const isFolder = FORMATS[format].folder;
  const companions = FORMATS[format].companions?.(path) ?? [];
  try {
    const names = isFolder ? readdirSync(path).filter(isFrameFile).sort() : [""];
    if (!names.length || ![...names.map((name) => join(path, name)), ...companions].every(isFile)) return undefined;
    const hash = createHash("sha256");
    let bytes = 0;
    for (const name of names) {
      hash.update(name);
      for await (const block of createReadStream(join(path, name), { highWaterMark: 1 << 20 })) {
        hash.update(block);
        bytes += block.length;
      }
    }
    // Companions are text, whose line endings depend on who checked them out.
    for (const companion of companions) hash.update(readFileSync(companion, "utf8").replaceAll("\r\n", "\n"));
    return { digest: hash.digest("hex").slice(0, 16), bytes };
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** What an output is built from. */
export const inputsOf = (recipe: Recipe, maxSize?: number): Pick<LockRecord, "motionsim" | "scene" | "options"> => ({
  motionsim: VERSION,
  scene: recipe.scene.hash,
  options: fingerprint([{ ...recipe, scene: recipe.scene.name }, maxSize ?? null]),
});

/** Names what a viewer gets from an output, whichever source or version drew it. Null if a part does not say. */
export function framesDigest(recipe: Recipe, records: readonly PartRecord[]): string | null {
  if (records.some(({ checksums }) => !checksums)) return null;
  const { width, height, fps, start, frames, transparent, encoding } = recipe;
  const { holds, folder } = FORMATS[encoding.format];
  const pictures = holds === "sound" ? frames : records.flatMap(({ checksums }) => checksums);
  const sounds = records.flatMap(({ soundStart, files }) =>
    Object.entries(files).flatMap(([name, sum]) => (name.startsWith("sound.") ? [soundStart, sum] : [])),
  );
  // Only the files of a sequence are named by their place on the timeline.
  return fingerprint([
    width,
    height,
    fps,
    transparent,
    encoding,
    pictures,
    sounds,
    folder ? start : null,
    ...(recipe.hold ? [recipe.hold] : []),
  ]);
}
