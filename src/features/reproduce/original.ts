import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../base/errors.js";
import { fingerprint } from "../../base/hashes.js";
import { frameFileName, isFrameFile } from "../../encode/png/files.js";
import type { FileStamp } from "../../render/recipe/schema.js";
import { decodePng, hashImage } from "../golden/image.js";
import { readStamp } from "./stamp-readers.js";

/** The files of an output: itself, or a sequence's frames in order. */
export const filesOf = (path: string): string[] =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .filter(isFrameFile)
        .sort()
        .map((name) => join(path, name))
    : [path];

/** The stamp of a whole PNG sequence, from those of its frames. */
function readSequenceStamp(folder: string): FileStamp {
  const files = filesOf(folder);
  if (!files.length) throw new UsageError(`${folder} holds no frames named like ${frameFileName(0)}.`);
  const { frame, ...first } = readStamp(files[0]);
  const { recipe } = first;
  // Each frame of a loop carries the whole recipe; any other carries that of its own still.
  if (frame !== undefined) return first;
  for (const [index, file] of files.entries()) {
    const start = recipe.start + index;
    if (fingerprint(readStamp(file)) === fingerprint({ ...first, recipe: { ...recipe, start } })) continue;
    throw new UsageError(
      `${file} is not frame ${start} of the render that ${files[0]} is from. Reproduce such frames one by one.`,
    );
  }
  return { ...first, recipe: { ...recipe, frames: files.length, encoding: { ...recipe.encoding, format: "png" } } };
}

/** The stamp of a file, or of a PNG sequence's folder. */
export function readOriginal(path: string): FileStamp {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readSequenceStamp(path);
  if (!stats?.isFile()) throw new UsageError(`There is no file ${path}`);
  return readStamp(path);
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const block of createReadStream(path)) hash.update(block);
  return hash.digest("hex");
}

async function areAlike(a: string, b: string, digest: (path: string) => unknown): Promise<boolean> {
  const [ours, theirs] = [filesOf(a), filesOf(b)];
  if (ours.length !== theirs.length) return false;
  for (const [index, file] of ours.entries()) if ((await digest(file)) !== (await digest(theirs[index]))) return false;
  return true;
}

export const haveSameBytes = (a: string, b: string): Promise<boolean> => areAlike(a, b, hashFile);

/** For PNG files and sequences. One that does not decode is like no other. */
export const haveSamePixels = (a: string, b: string): Promise<boolean> =>
  areAlike(a, b, (file) => hashImage(decodePng(readFileSync(file)))).catch(() => false);
