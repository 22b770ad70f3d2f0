import { crc32 } from "node:zlib";

// The library draws as much of a broken file as it can read, and says nothing. These walk a file's outer structure.

const CUT_SHORT = "the file is cut short. Save or download it again";

function pngDamage(file: Buffer): string | undefined {
  for (let at = 8; at + 12 <= file.length; ) {
    const [type, end] = [file.toString("latin1", at + 4, at + 8), at + 8 + file.readUInt32BE(at)];
    if (end + 4 > file.length) break;
    if (type === "IEND") return undefined;
    if (type === "IDAT" && crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) {
      return "its pixels are damaged. Save or download it again";
    }
    at = end + 4;
  }
  return CUT_SHORT;
}

/** Segments are skipped by their lengths, because one may hold a thumbnail with an end marker of its own. */
function jpegDamage(file: Buffer): string | undefined {
  for (let at = file.indexOf(0xff, 2); at >= 0 && at + 1 < file.length; at = file.indexOf(0xff, at + 1)) {
    const marker = file[at + 1];
    if (marker === 0xd9) return undefined;
    const hasLength = marker >= 0xc0 && marker !== 0xff && (marker < 0xd0 || marker > 0xd8);
    if (hasLength && at + 4 <= file.length) at += file.readUInt16BE(at + 2) + 1;
  }
  return CUT_SHORT;
}

/** Only the first frame is drawn, so the walk ends with it. */
function gifDamage(file: Buffer): string | undefined {
  const paletteBytes = (flags: number) => (flags & 0x80 ? 6 << (flags & 7) : 0);
  for (let at = 13 + paletteBytes(file[10]); at < file.length; at++) {
    const isFrame = file[at] === 0x2c;
    at += isFrame ? 11 + paletteBytes(file[at + 9]) : 2;
    while (file[at]) at += file[at] + 1;
    if (isFrame && at < file.length) return undefined;
  }
  return CUT_SHORT;
}

function avifDamage(file: Buffer): string | undefined {
  let at = 0;
  // A length under 8 means that the box runs to the end of the file, or is over 4 GB.
  while (at + 8 <= file.length && file.readUInt32BE(at) >= 8) at += file.readUInt32BE(at);
  return at > file.length || !file.includes("mdat") ? CUT_SHORT : undefined;
}

/** What is wrong with an image file that would leave part of its picture out, if anything is. */
export function findDamage(file: Buffer): string | undefined {
  const start = file.toString("latin1", 0, 12);
  if (start.startsWith("\x89PNG")) return pngDamage(file);
  if (start.startsWith("\xff\xd8")) return jpegDamage(file);
  if (start.startsWith("GIF8")) return gifDamage(file);
  if (start.endsWith("ftypavif")) return avifDamage(file);
  if (start.endsWith("WEBP") && start.length === 12)
    return file.readUInt32LE(4) + 8 > file.length ? CUT_SHORT : undefined;
  if (start.startsWith("BM") && start.length === 12) return file.readUInt32LE(2) > file.length ? CUT_SHORT : undefined;
  return undefined;
}
