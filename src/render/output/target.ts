import { existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "node:path";
import { UsageError } from "../../base/errors.js";
import { readingFile } from "../../base/files.js";
import { entriesOf } from "../../base/lease.js";
import { protectInputs } from "../../base/protect-inputs.js";
import type { FormatName } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";
import { isFrameFile } from "../../encode/png/files.js";
import { pngStamp } from "../../encode/png/stamp.js";

/** The `out` that means standard output. */
export const STDOUT = "-";

/** Where an output goes. */
export interface Target {
  /** An absolute path, or `STDOUT`. */
  out: string;
  format: FormatName;
  /** Every file that the run reads. None of them is ever written over. */
  reads: readonly string[];
}

/** The files that an output would replace or remove. */
export function filesReplaced({ out, format }: Omit<Target, "reads">): string[] {
  const { folder, companions } = FORMATS[format];
  const isFolder = folder && existsSync(out) && statSync(out).isDirectory();
  return [out, ...(isFolder ? entriesOf(out, isFrameFile) : []), ...(companions?.(out) ?? [])];
}

function isForeignFrame(path: string): boolean {
  try {
    return statSync(path).isFile() && readingFile(path, pngStamp) === undefined;
  } catch {
    // Another render has just moved it, or its stamp is there but damaged.
    return false;
  }
}

const isOurs = (path: string) => statSync(path).isFile() && /"app":\s*"motionsim"/.test(readFileSync(path, "utf8"));

/** Refuses a place where an output of this format cannot go. Returns whether an older one is there. */
export function checkTarget({ out, format, reads }: Target): boolean {
  const { title, folder, companions } = FORMATS[format];
  if (out === STDOUT) {
    if (folder || companions) throw new UsageError(`A ${title} is several files, so it cannot be written to stdout.`);
    return false;
  }
  const forbidden = process.platform === "win32" && /[<>:"|?*]/.exec(out.slice(parse(out).root.length));
  if (forbidden) throw new UsageError(`Cannot write ${out}: Windows allows no ${forbidden[0]} in a name.`);
  const replaced = filesReplaced({ out, format });
  protectInputs(replaced, reads);
  const stray = folder && replaced.slice(1).find(isForeignFrame);
  if (stray) {
    throw new UsageError(`The frames would replace ${stray}, which motionsim did not write. Choose another folder.`);
  }
  const foreign = companions?.(out).find((path) => existsSync(path) && !isOurs(path));
  if (foreign)
    throw new UsageError(`The atlas would replace ${foreign}, which motionsim did not write. Choose another name.`);
  if (!existsSync(out)) return false;
  const stats = statSync(out);
  if (folder ? stats.isDirectory() : stats.isFile()) return true;
  const kind = stats.isDirectory() ? "a folder" : stats.isFile() ? "a file" : "a device or a pipe";
  throw new UsageError(`Cannot write ${out}: it is ${kind}.`);
}
