import { constants, copyFileSync, createReadStream, createWriteStream, linkSync } from "node:fs";
import { pipeline } from "node:stream/promises";

/** Adds one file to the end of another, a block at a time: a part of a lossless format can take gigabytes. */
export const appendFile = (target: string, source: string): Promise<void> =>
  pipeline(createReadStream(source, { highWaterMark: 1 << 20 }), createWriteStream(target, { flags: "a" }));

/** Gives a finished file a second name. Parts may be on another volume, or one without links. */
export function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
  }
}
