import { closeSync, openSync, readSync } from "node:fs";
import { messageOf, UsageError } from "../../base/errors.js";
import type { ReadBytes } from "../../encode/format.js";
import { FORMATS } from "../../encode/formats.js";
import { plainStamp } from "../../encode/plain-stamp.js";
import { type FileStamp, parseStamp } from "../../render/recipe/schema.js";

const READERS = new Set([...Object.values(FORMATS).map(({ readStamp }) => readStamp), plainStamp]);

function findStamp(path: string): unknown {
  const file = openSync(path, "r");
  const read: ReadBytes = (position, length) => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  };
  try {
    let text: string | undefined;
    for (const reader of READERS) text ??= reader?.(read);
    return text && JSON.parse(text);
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not JSON" : messageOf(error);
    throw new UsageError(`The recipe in ${path} is damaged: ${cause}.`);
  } finally {
    closeSync(file);
  }
}

/** The checked stamp of any output, whatever its file is called. */
export function readStamp(path: string): FileStamp {
  const stamp = findStamp(path);
  if (stamp !== undefined) return parseStamp(stamp, `The recipe in ${path}`);
  throw new UsageError(
    `${path} carries no recipe. It is no picture or video from motionsim, or another program has saved it since.`,
  );
}
