import {
  closeSync,
  constants,
  copyFileSync,
  createReadStream,
  createWriteStream,
  linkSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { pipeline } from "node:stream/promises";
import { MotionsimError } from "./errors.js";
import { leaseName } from "./lease.js";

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

const IN_USE_TRIES = 40;
const IN_USE_PAUSE_MS = 50;

/**
 * Renames a file or a folder. Windows refuses while another program has one of the files open, as a virus scanner has
 * for a moment after each write, so there it tries for two seconds. Where `isFinal` holds, it gives up at once.
 */
export function move(from: string, to: string, isFinal: () => boolean = () => false): void {
  for (let tries = 1; ; tries++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (process.platform !== "win32" || !["EPERM", "EBUSY"].includes(code) || isFinal()) throw error;
      if (tries === IN_USE_TRIES) {
        throw new MotionsimError(`Cannot write ${to} (${code}). If another program has it open, close it there.`);
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, IN_USE_PAUSE_MS);
    }
  }
}

/** Replaces a file all at once, so that neither a reader nor a kill ever meets half of it. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const draft = `${path}.${leaseName()}.unfinished`;
  try {
    writeFileSync(draft, data);
    move(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Up to `length` bytes of a file from `position`; fewer at its end. */
export type ReadBytes = (position: number, length: number) => Buffer;

/** Lets `use` read any parts of a file. */
export function readingFile<Result>(path: string, use: (read: ReadBytes) => Result): Result {
  const file = openSync(path, "r");
  try {
    return use((position, length) => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, readSync(file, bytes, 0, length, position));
    });
  } finally {
    closeSync(file);
  }
}
