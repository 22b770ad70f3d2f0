import type { ReadBytes } from "../base/files.js";

/** Room for the longest input script. */
export const STAMP_BYTES = 32 * 2 ** 20;
const BLOCK_BYTES = 2 ** 20;

/** A stamp's keys are sorted, so all start alike. */
export const STAMP_START = '{"canvas":"';

/** The JSON object that `bytes` begin with; all of them if it never closes. */
function leadingObject(bytes: Buffer): string {
  const text = bytes.toString("latin1");
  for (let at = 0, depth = 0, isQuoted = false; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === '"') isQuoted = !isQuoted;
    else if (!isQuoted && text[at] === "{") depth++;
    else if (!isQuoted && text[at] === "}" && !--depth) return text.slice(0, at + 1);
  }
  return text;
}

/**
 * MP4, MOV, WebM and WebP all hold the stamp as one run of plain text, so one search reads them all.
 * It also keeps a stranger's file away from ffprobe, which would open any playlist that the file turned out to be.
 */
export function plainStamp(read: ReadBytes): string | undefined {
  for (let at = 0; ; at += BLOCK_BYTES) {
    const block = read(at, BLOCK_BYTES + STAMP_START.length);
    const found = block.indexOf(STAMP_START);
    if (found >= 0) return leadingObject(read(at + found, STAMP_BYTES));
    if (block.length <= BLOCK_BYTES) return undefined;
  }
}
