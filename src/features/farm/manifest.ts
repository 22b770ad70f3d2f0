import { mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { MotionsimError, messageOf, UsageError } from "../../base/errors.js";
import { writeAtomically } from "../../base/files.js";
import { canonicalJson } from "../../base/hashes.js";
import { readText } from "../../base/text.js";
import { partsId } from "../../render/output/parts.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import type { Output } from "../../render/recipe/resolve-output.js";
import { parseStamp } from "../../render/recipe/schema.js";
import { type Stamp, thisToolchain } from "../../render/recipe/stamp.js";
import { outputName, sceneStem } from "../../scene/name.js";

// Named by the id in its parts' records, so that folders from several machines can be copied over each other.
export const manifestFile = (parts: string, id: string) => join(parts, `recipe-${id}.json`);

/** The copy of a recipe's music, which only the merge needs. */
export const musicFile = (parts: string, { encoding: { music } }: Recipe): string | undefined =>
  music && join(parts, `music-${music.hash}`);

/** Stores the recipe, and any music, beside its parts. Refuses a folder that cannot be written. */
export function writeManifest(parts: string, { source, recipe, music }: Output): void {
  try {
    mkdirSync(parts, { recursive: true });
    if (music) writeAtomically(musicFile(parts, recipe) as string, readFileSync(music));
    writeAtomically(
      manifestFile(parts, partsId(recipe)),
      `${canonicalJson({ ...thisToolchain(), recipe, name: outputName(source) })}\n`,
    );
  } catch (error) {
    throw new UsageError(`Cannot write parts to ${parts}: ${messageOf(error)}`);
  }
}

/** The recipe of the parts that have this id, the motionsim version that made them, and the name for the whole. */
export function readManifest(parts: string, id: string): Stamp & { name: string } {
  const file = manifestFile(parts, id);
  let data: { name?: unknown } | null;
  try {
    data = JSON.parse(readText(file));
  } catch (error) {
    const fault = (error as NodeJS.ErrnoException).code === "ENOENT" ? "missing" : "damaged";
    throw new MotionsimError(`${file} is ${fault}. Every shard writes it: copy it along with the parts.`);
  }
  const { name, ...stored } = data ?? {};
  const stamp = parseStamp(stored, file);
  if (partsId(stamp.recipe, stamp.motionsim) !== id)
    throw new MotionsimError(`${file} has been changed since it was written.`);
  // Whatever the file says, the name cannot lead to another folder.
  return { ...stamp, name: basename(typeof name === "string" ? name : sceneStem(stamp.recipe.scene.name)) };
}
