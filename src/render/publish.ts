import { chmodSync, createReadStream, existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { isFrameFile } from "../encode/png-files.js";
import { UsageError } from "../sim/errors.js";
import { STDOUT } from "./resolve-job.js";

/** The bytes of a file, or of the files in a folder. */
export function sizeOf(path: string): number {
  const stats = statSync(path);
  return stats.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : stats.size;
}

/** Replaces the frames in a folder, and leaves all its other files alone. */
function replaceFrames(built: string, out: string): void {
  const frames = new Set(readdirSync(built));
  for (const name of frames) renameSync(join(built, name), join(out, name));
  for (const name of readdirSync(out)) if (isFrameFile(name) && !frames.has(name)) rmSync(join(out, name));
}

/** Moves a finished output, and any files built beside it, into place. It never yields midway, so no signal splits it. */
export async function publish(built: string, out: string): Promise<void> {
  const companions = readdirSync(dirname(built)).filter((name) => name !== basename(built));
  if (out === STDOUT) {
    if (companions.length)
      throw new UsageError("This format has more than one file, so it cannot be written to stdout.");
    return pipeline(createReadStream(built), process.stdout, { end: false });
  }
  for (const name of companions) renameSync(join(dirname(built), name), join(dirname(out), name));
  if (!existsSync(out)) return renameSync(built, out);
  if (statSync(built).isDirectory()) return replaceFrames(built, out);
  chmodSync(built, statSync(out).mode);
  renameSync(built, out);
}
