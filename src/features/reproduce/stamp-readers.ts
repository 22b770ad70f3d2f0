import { messageOf, UsageError } from "../../base/errors.js";
import { readingFile } from "../../base/files.js";
import { FORMATS } from "../../encode/formats.js";
import { plainStamp } from "../../encode/plain-stamp.js";
import { type FileStamp, parseStamp } from "../../render/recipe/schema.js";

const READERS = new Set([...Object.values(FORMATS).map(({ readStamp }) => readStamp), plainStamp]);

function findStamp(path: string): unknown {
  try {
    let text: string | undefined;
    for (const reader of READERS) text ??= reader && readingFile(path, reader);
    return text && JSON.parse(text);
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not JSON" : messageOf(error);
    throw new UsageError(`The recipe in ${path} is damaged: ${cause}.`);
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
