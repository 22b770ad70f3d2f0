import { closeSync, openSync, readSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { messageOf, UsageError } from "../../base/errors.js";
import { PNG_SIGNATURE, STAMP_KEYWORD } from "../../encode/png/chunks.js";
import { type FileStamp, parseStamp } from "../../render/recipe/schema.js";

/** Room for the longest input script. */
const STAMP_BYTES = 32 * 2 ** 20;
const BLOCK_BYTES = 2 ** 20;

/** Up to `length` bytes of a file from `position`; fewer at its end. */
type Read = (position: number, length: number) => Buffer;

function pngStamp(read: Read): string | undefined {
  const keyword = `${STAMP_KEYWORD}\0`;
  for (let at = PNG_SIGNATURE.length, head = read(at, 8); head.length === 8; head = read(at, 8)) {
    const [length, type] = [head.readUInt32BE(0), head.toString("latin1", 4)];
    if ((type === "zTXt" || type === "tEXt") && read(at + 8, keyword.length).toString() === keyword) {
      const data = read(at + 8, Math.min(length, STAMP_BYTES)).subarray(keyword.length);
      // In zTXt, one byte names the compression method.
      return (type === "zTXt" ? inflateSync(data.subarray(1), { maxOutputLength: STAMP_BYTES }) : data).toString();
    }
    if (!/^[a-z]{4}$/i.test(type)) break;
    at += 12 + length;
  }
  return undefined;
}

/** A stamp's keys are sorted, so all start alike. */
const STAMP_START = '{"canvas":"';

/** The comment among the extensions that come before a GIF's first image. */
function gifStamp(read: Read): string | undefined {
  const [EXTENSION, COMMENT] = [0x21, 0xfe];
  const head = read(0, STAMP_BYTES + BLOCK_BYTES);
  const paletteBytes = head[10] & 0x80 ? 3 << ((head[10] & 7) + 1) : 0;
  for (let at = 13 + paletteBytes; head[at] === EXTENSION; at++) {
    const isComment = head[at + 1] === COMMENT;
    let text = "";
    for (at += 2; head[at]; at += head[at] + 1) text += head.toString("latin1", at + 1, at + 1 + head[at]);
    if (isComment && text.startsWith(STAMP_START)) return text;
  }
  return undefined;
}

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
function plainStamp(read: Read): string | undefined {
  for (let at = 0; ; at += BLOCK_BYTES) {
    const block = read(at, BLOCK_BYTES + STAMP_START.length);
    const found = block.indexOf(STAMP_START);
    if (found >= 0) return leadingObject(read(at + found, STAMP_BYTES));
    if (block.length <= BLOCK_BYTES) return undefined;
  }
}

function findStamp(path: string): unknown {
  const file = openSync(path, "r");
  const read: Read = (position, length) => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  };
  try {
    const magic = read(0, 8);
    const reader = magic.equals(PNG_SIGNATURE) ? pngStamp : magic.toString().startsWith("GIF8") ? gifStamp : plainStamp;
    const text = reader(read);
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
