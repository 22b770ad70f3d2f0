import { inflateSync } from "node:zlib";
import type { ReadBytes } from "../../base/files.js";
import { STAMP_BYTES } from "../plain-stamp.js";
import { PNG_SIGNATURE, STAMP_KEYWORD } from "./chunks.js";

export function pngStamp(read: ReadBytes): string | undefined {
  if (!read(0, 8).equals(PNG_SIGNATURE)) return undefined;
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
