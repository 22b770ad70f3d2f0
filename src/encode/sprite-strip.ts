import { constants, deflateRawSync } from "node:zlib";
import { straightPixel } from "../raster/pixels.js";
import type { Pixels } from "../sim/scene.js";
import type { Clip } from "./format.js";
import { pngChunk } from "./png-chunks.js";
import { spriteLayout } from "./sprite-layout.js";

const FILTER_UP = 2;
const ADLER_BASE = 65_521;

/** Adler-32, which ends a zlib stream. Node offers it only for a whole stream. */
export function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  // The sums stay within 31 bits over this many bytes.
  for (let from = 0; from < bytes.length; from += 3800) {
    for (let i = from, end = Math.min(from + 3800, bytes.length); i < end; i++) {
      low = (low + bytes[i]) | 0;
      high = (high + low) | 0;
    }
    low %= ADLER_BASE;
    high %= ADLER_BASE;
  }
  return high * 0x10000 + low;
}

/** The Adler-32 of two runs of bytes, from that of each and the second's length. */
export function joinAdler32(first: number, second: number, length: number): number {
  const carried = (first & 0xffff) + ADLER_BASE - 1;
  const high = ((first >>> 16) + (second >>> 16) + (length % ADLER_BASE) * carried) % ADLER_BASE;
  return high * 0x10000 + ((carried + (second & 0xffff)) % ADLER_BASE);
}

/** One row of sprites as PNG scanlines. It refers to nothing outside itself, so strips can be made apart and joined. */
export class Strip {
  readonly lines: Uint8Array;
  readonly #channels: number;
  readonly #level: number;
  readonly #lineLength: number;
  readonly #above: Int32Array;

  constructor(clip: Clip) {
    this.#channels = clip.transparent ? 4 : 3;
    this.#level = clip.encoding.quality === "high" || clip.encoding.squeeze ? 6 : 3;
    this.#lineLength = 1 + spriteLayout(clip).columns * clip.width * this.#channels;
    this.lines = new Uint8Array(this.#lineLength * clip.height);
    this.#above = new Int32Array(clip.width);
  }

  place(column: number, { width, height, data }: Pixels): void {
    const [lines, channels, above] = [this.lines, this.#channels, this.#above.fill(0)];
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = y * this.#lineLength + 1 + column * width * channels; x < width; x++, at += channels) {
        const pixel = straightPixel(data[y * width + x]);
        const over = above[x];
        if (pixel === over) continue;
        above[x] = pixel;
        for (let channel = 0; channel < channels; channel++) {
          lines[at + channel] = (pixel >> (8 * channel)) - (over >> (8 * channel));
        }
      }
    }
  }

  /** The strip as an IDAT chunk, with the checksum of its lines. It is then empty again. */
  finish(): { chunk: Buffer; adler: number } {
    const { lines } = this;
    for (let at = this.#lineLength; at < lines.length; at += this.#lineLength) lines[at] = FILTER_UP;
    const blocks = deflateRawSync(lines, { level: this.#level, finishFlush: constants.Z_SYNC_FLUSH });
    const adler = adler32(lines);
    lines.fill(0);
    return { chunk: Buffer.concat(pngChunk("IDAT", blocks)), adler };
  }
}
