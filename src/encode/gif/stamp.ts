import type { ReadBytes } from "../../base/files.js";
import { STAMP_BYTES, STAMP_START } from "../plain-stamp.js";

/** The comment among the extensions that come before a GIF's first image. */
export function gifStamp(read: ReadBytes): string | undefined {
  if (read(0, 4).toString() !== "GIF8") return undefined;
  const [EXTENSION, COMMENT] = [0x21, 0xfe];
  const head = read(0, 2 * STAMP_BYTES);
  const paletteBytes = head[10] & 0x80 ? 3 << ((head[10] & 7) + 1) : 0;
  for (let at = 13 + paletteBytes; head[at] === EXTENSION; at++) {
    const isComment = head[at + 1] === COMMENT;
    let text = "";
    for (at += 2; head[at]; at += head[at] + 1) text += head.toString("latin1", at + 1, at + 1 + head[at]);
    if (isComment && text.startsWith(STAMP_START)) return text;
  }
  return undefined;
}
