import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { isZero, subtractBytes } from "../masks.js";
import { type Adler, extendAdler } from "./adler.js";
import { DeflateBlock, WINDOW } from "./deflate-block.js";

/** Rows of a PNG as deflate blocks that refer to nothing outside themselves. */
export interface Band extends Adler {
  deflated: Uint8Array;
}

/** Pixels in a band: many against the cost of its codes, and few enough that bands often stay still. */
const BAND_PIXELS = 60_000;

/** Cuts a picture's pixels into bands of whole rows. */
export function cutBands(data: Int32Array, width: number): Int32Array[] {
  const size = width * Math.ceil(BAND_PIXELS / width);
  return Array.from({ length: Math.ceil(data.length / size) }, (_, i) => data.subarray(i * size, (i + 1) * size));
}

/** Compresses deflate blocks again, with zlib's slower and wider search. */
function squeezed(blocks: Uint8Array): Uint8Array {
  const finishFlush = constants.Z_SYNC_FLUSH;
  return deflateRawSync(inflateRawSync(blocks, { finishFlush }), { level: 6, finishFlush });
}

/** This filter stores each pixel less the one to its left, which is near the best of the five filters on drawn pictures. */
const SUB_FILTER = 1;
const HASH_BITS = 12;
/** Most pixels that are filtered in one go, which keeps their checksum within 31 bits. */
const LONGEST_SPAN = 512;
/** Groups of four pixels of one colour after which a run is worth a match of its own. */
const RUN_GROUPS = 2;
/** A match's length in pixels has 16 bits. */
const LONGEST_RUN = 0xffff;

/** Two bytes of a pixel, each with room to be summed. */
const TWO_BYTES = 0xff00ff;
const addHalves = (sums: number): number => (sums & 0xffff) + (sums >> 16);

/** How many values from `at` on, up to `most`, equal those from `earlier` on. It reads three past them. */
function matchLength(values: Int32Array, at: number, earlier: number, most: number): number {
  let length = 0;
  while (length < most) {
    const first = values[at + length] ^ values[earlier + length];
    const second = first | (values[at + length + 1] ^ values[earlier + length + 1]);
    const third = second | (values[at + length + 2] ^ values[earlier + length + 2]);
    if (third | (values[at + length + 3] ^ values[earlier + length + 3]))
      return Math.min(most, length - isZero(first) - isZero(second) - isZero(third));
    length += 4;
  }
  return most;
}

/** Where the colour of the two pixels before `from` ends. */
function endOfRun(data: Int32Array, from: number, end: number): number {
  if (from === end || data[from - 1] !== data[from - 2]) return from;
  const pixel = data[from - 1];
  let i = from;
  for (; i + 8 <= end; i += 8) {
    const near = (data[i] ^ pixel) | (data[i + 1] ^ pixel) | (data[i + 2] ^ pixel) | (data[i + 3] ^ pixel);
    if (near | (data[i + 4] ^ pixel) | (data[i + 5] ^ pixel) | (data[i + 6] ^ pixel) | (data[i + 7] ^ pixel)) break;
  }
  while (i < end && data[i] === pixel) i++;
  return i;
}

/**
 * Filters and deflates rows of pixels. zlib looks for a match at every byte, and even at its quickest takes half of a
 * render. This looks at whole pixels and leaps over runs of one colour, for the same size in half the time.
 */
export class BandCompressor {
  readonly #channels: number;
  readonly #isThorough: boolean;
  readonly #block = new DeflateBlock();
  readonly #sum: Adler = { length: 0, low: 0, high: 0 };
  /** Pairs of a hash of four deltas, and where it was last seen. */
  readonly #seen = new Int32Array(2 << HASH_BITS);
  #width = 0;
  /** The filtered pixels. */
  #deltas = new Int32Array(0);
  /** Pairs of a match's first pixel, and its distance in bytes above its length in pixels. An empty one ends a row. */
  #matches = new Int32Array(0);
  #matchesEnd = 0;

  /** PNG is lossless, so `isThorough` only trades time for size. */
  constructor(alpha: boolean, isThorough: boolean) {
    this.#isThorough = isThorough;
    this.#channels = alpha ? 4 : 3;
  }

  /** `data` has straight alpha. */
  compress(data: Int32Array, width: number): Band {
    const rows = data.length / width;
    if (this.#deltas.length < data.length + 4 || this.#matches.length < data.length + 2 * rows) {
      this.#deltas = new Int32Array(data.length + 4);
      this.#matches = new Int32Array(data.length + 2 * rows);
    }
    this.#deltas.fill(0, 0, data.length + 4);
    this.#seen.fill(0);
    this.#matchesEnd = 0;
    this.#width = width;
    const sum = this.#sum;
    sum.length = sum.low = sum.high = 0;
    for (let row = 0; row < rows; row++) this.#readRow(data, row);
    this.#block.begin(sum.length);
    for (let row = 0, next = 0; row < rows; row++) next = this.#writeRow(row * width, next);
    const blocks = this.#block.finish();
    return { ...sum, deflated: this.#isThorough ? squeezed(blocks) : blocks };
  }

  #readRow(data: Int32Array, row: number): void {
    const start = row * this.#width;
    const end = start + this.#width;
    this.#block.countByte(SUB_FILTER);
    extendAdler(this.#sum, 1, SUB_FILTER, SUB_FILTER);
    for (let from = start; from < end; ) {
      const flat = this.#filter(data, from, end, from === start ? 0 : data[from - 1]);
      this.#match(from, flat, row);
      const run = endOfRun(data, flat, Math.min(end, flat + LONGEST_RUN)) - flat;
      from = flat;
      if (run < 2) continue;
      this.#addMatch(flat, run, this.#channels);
      extendAdler(this.#sum, run * this.#channels, 0, 0);
      from += run;
    }
    this.#matches[this.#matchesEnd++] = end;
    this.#matches[this.#matchesEnd++] = 0;
  }

  /** Filters pixels until the row's `end` or until a run of one colour has begun, and returns how far it came. */
  #filter(data: Int32Array, from: number, end: number, before: number): number {
    const deltas = this.#deltas;
    const channels = this.#channels;
    const mask = channels === 3 ? 0xffffff : -1;
    let low = 0;
    let high = 0;
    let left = before;
    let i = from;
    let calm = 0;
    for (const last = Math.min(end, from + LONGEST_SPAN) - 1; i <= last && calm < RUN_GROUPS; i += 4) {
      // Past the row's end its last pixel repeats, which adds nothing.
      const first = data[i];
      const isWhole = i + 3 <= last;
      const second = data[isWhole ? i + 1 : Math.min(i + 1, last)];
      const third = data[isWhole ? i + 2 : Math.min(i + 2, last)];
      const fourth = data[isWhole ? i + 3 : last];
      const a = subtractBytes(first, left) & mask;
      const b = subtractBytes(second, first) & mask;
      const c = subtractBytes(third, second) & mask;
      const d = subtractBytes(fourth, third) & mask;
      left = fourth;
      deltas[i] = a;
      deltas[i + 1] = b;
      deltas[i + 2] = c;
      deltas[i + 3] = d;
      calm = (calm + 1) & isZero(a | b | c | d);

      // The checksum of these twelve or sixteen bytes, from sums of two channels at a time.
      const evenCD = ((c & TWO_BYTES) + (d & TWO_BYTES)) | 0;
      const oddCD = (((c >> 8) & TWO_BYTES) + ((d >> 8) & TWO_BYTES)) | 0;
      const evenBCD = ((b & TWO_BYTES) + evenCD) | 0;
      const oddBCD = (((b >> 8) & TWO_BYTES) + oddCD) | 0;
      const even = ((a & TWO_BYTES) + evenBCD) | 0;
      const odd = (((a >> 8) & TWO_BYTES) + oddBCD) | 0;
      const byPixel = addHalves((evenBCD + oddBCD + evenCD + oddCD + (d & TWO_BYTES) + ((d >> 8) & TWO_BYTES)) | 0);
      const byChannel = (odd & 0xffff) + ((even >> 16) << 1) + Math.imul(odd >> 16, 3);
      low = (low + addHalves((even + odd) | 0)) | 0;
      high = (high + Math.imul(channels, (low << 2) - byPixel) - byChannel) | 0;
    }
    const to = Math.min(i, end);
    extendAdler(this.#sum, (to - from) * channels, low, high - (i - to) * channels * low);
    return to;
  }

  /** Lists the matches among some filtered pixels of a row, and counts the literals. */
  #match(from: number, to: number, row: number): void {
    const deltas = this.#deltas;
    const seen = this.#seen;
    const block = this.#block;
    const channels = this.#channels;
    const width = this.#width;
    for (let i = from; i < to; ) {
      const delta = deltas[i];
      const key =
        (Math.imul(delta, 0x9e3779b1) +
          Math.imul(deltas[i + 1], 0x85ebca6b) +
          Math.imul(deltas[i + 2], 0xc2b2ae35) +
          Math.imul(deltas[i + 3], 0x27d4eb2f)) |
        1;
      const slot = (key >>> (32 - HASH_BITS)) << 1;
      const isKnown = seen[slot] === key;
      const earlier = seen[slot + 1];
      seen[slot] = key;
      seen[slot + 1] = i;
      if (isKnown) {
        const earlierRow = (earlier / width) | 0;
        // Each row starts with a byte that names its filter, which a match must count and cannot cross.
        const distance = (i - earlier) * channels + row - earlierRow;
        const most = distance > WINDOW ? 0 : Math.min(to - i, (earlierRow + 1) * width - earlier);
        const length = matchLength(deltas, i, earlier, most);
        if (length > 1) {
          this.#addMatch(i, length, distance);
          i += length;
          continue;
        }
      }
      block.countPixel(delta, channels);
      i++;
    }
  }

  #addMatch(at: number, length: number, distance: number): void {
    this.#block.countMatch(length * this.#channels, distance);
    this.#matches[this.#matchesEnd++] = at;
    this.#matches[this.#matchesEnd++] = ((distance - 1) << 16) | length;
  }

  /** Writes the row whose matches start at `first`, and returns where the next row's do. */
  #writeRow(start: number, first: number): number {
    const matches = this.#matches;
    const block = this.#block;
    const channels = this.#channels;
    block.writeByte(SUB_FILTER);
    for (let at = start, next = first; ; next += 2) {
      const match = matches[next + 1];
      if (at < matches[next]) block.writePixels(this.#deltas, at, matches[next], channels);
      if (match === 0) return next + 2;
      block.writeMatch((match & 0xffff) * channels, (match >> 16) + 1);
      at = matches[next] + (match & 0xffff);
    }
  }
}
