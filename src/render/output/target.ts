import { existsSync, readFileSync, statSync } from "node:fs";
import { UsageError } from "../../base/errors.js";
import type { FormatName } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";

/** The `out` that means standard output. */
export const STDOUT = "-";

const isOurs = (path: string) => statSync(path).isFile() && /"app":\s*"motionsim"/.test(readFileSync(path, "utf8"));

/** Refuses a place where an output of this format cannot go. Returns whether an older one is there. */
export function checkTarget(out: string, format: FormatName): boolean {
  const { title, folder, companions } = FORMATS[format];
  if (out === STDOUT) {
    if (folder || companions) throw new UsageError(`A ${title} is several files, so it cannot be written to stdout.`);
    return false;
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
