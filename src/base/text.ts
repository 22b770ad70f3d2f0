import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { UsageError } from "./errors.js";

/** A UTF-8 file's text, the same whichever system saved it: without a byte order mark, and with \n for each line end. */
export function readText(path: string): string {
  const bytes = readFileSync(path);
  // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new UsageError(`${relative(".", path)} is not UTF-8 text. Save it as UTF-8.`);
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}
