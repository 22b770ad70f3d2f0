import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { unpremultiply } from "../raster/pixels.js";
import type { Pixels } from "../sim/scene.js";
import { bytesOf } from "../sim/state-view.js";
import type { Quality } from "./encoding.js";

/** Pixels in a band: large against the cost of starting zlib, small enough that many stay still. */
const BAND_PIXELS = 80_000;
const SUB_FILTER = 1;
const ZLIB_HEADER = Uint8Array.of(0x78, 0x5e);
const ADLER_MODULUS = 65_521;

/** PNG is lossless, so quality only trades time for size. */
export const ZLIB_LEVELS: Record<Quality, number> = { draft: 1, standard: 2, high: 7 };

interface Band {
  deflated: Uint8Array;
  /** Of the filtered rows. */
  adler: number;
  length: number;
}

/** The four byte-wise differences of two pixels at once. */
const subtractBytes = (a: number, b: number): number => ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & 0x80808080);

/** Writes rows with the Sub filter, which came near the best of the five on every scene tried. Returns their length. */
function filterRows(data: Int32Array, width: number, channels: 3 | 4, rows: DataView): number {
  let at = 0;
  for (let start = 0; start < data.length; start += width) {
    rows.setUint8(at++, SUB_FILTER);
    let left = 0;
    let i = start;
    for (const lastGroup = channels === 3 ? start + width - 4 : -1; i <= lastGroup; i += 4, at += 12) {
      const first = data[i];
      const second = data[i + 1];
      const third = data[i + 2];
      const fourth = data[i + 3];
      // The rows start as zeros, which is what a run of one colour filters to.
      if (((first ^ left) | (second ^ left) | (third ^ left) | (fourth ^ left)) === 0) continue;
      const b = subtractBytes(second, first);
      const c = subtractBytes(third, second);
      rows.setInt32(at, (subtractBytes(first, left) & 0xffffff) | (b << 24), true);
      rows.setInt32(at + 4, ((b >> 8) & 0xffff) | (c << 16), true);
      rows.setInt32(at + 8, ((c >> 16) & 0xff) | (subtractBytes(fourth, third) << 8), true);
      left = fourth;
    }
    for (; i < start + width; i++, at += channels) {
      rows.setInt32(at, subtractBytes(data[i], left) & (channels === 3 ? 0xffffff : -1), true);
      left = data[i];
    }
  }
  return at;
}

/** Node does not export zlib's Adler-32, but a stream's header names its preset dictionary by it (RFC 1950). */
const adler32 = (bytes: Uint8Array): number =>
  deflateSync("", { dictionary: bytes, level: 0, windowBits: 9, memLevel: 1, chunkSize: 64 }).readUInt32BE(2);

/** An empty last block, and the checksum of all the bands from those of each. */
function zlibTrailer(bands: readonly Band[]): Buffer {
  let [low, high] = [1, 0];
  for (const { adler, length } of bands) {
    high = (high + (adler >>> 16) + length * (low + ADLER_MODULUS - 1)) % ADLER_MODULUS;
    low = (low + (adler & 0xffff) + ADLER_MODULUS - 1) % ADLER_MODULUS;
  }
  return Buffer.from([0x03, 0x00, high >> 8, high, low >> 8, low]);
}

/**
 * Turns frames into the zlib streams that PNG's IDAT chunks hold. Bands of rows are compressed apart, so that one that
 * has not changed since the last frame is used again. The bytes depend on the frame alone.
 */
export class PngCompressor {
  readonly #alpha: boolean;
  readonly #level: number;
  #previous: Pixels | undefined;
  #bands: Band[] = [];
  #rows = new Uint8Array(0);

  /** `level` is zlib's. */
  constructor(alpha: boolean, level = ZLIB_LEVELS.standard) {
    this.#alpha = alpha;
    this.#level = level;
  }

  /** The stream in pieces. */
  compress({ width, height, data }: Pixels): Uint8Array[] {
    if (this.#previous?.width !== width || this.#previous.height !== height) {
      this.#previous = { width, height, data: new Int32Array(width * height) };
      this.#bands = [];
    }
    const bandPixels = width * Math.ceil(BAND_PIXELS / width);
    for (let band = 0, start = 0; start < width * height; band++, start += bandPixels) {
      const end = Math.min(start + bandPixels, width * height);
      const [pixels, before] = [data.subarray(start, end), this.#previous.data.subarray(start, end)];
      if (this.#bands[band] && bytesOf(pixels).equals(bytesOf(before))) continue;
      before.set(pixels);
      this.#bands[band] = this.#compressBand(this.#alpha ? unpremultiply(pixels) : pixels, width);
    }
    return [ZLIB_HEADER, ...this.#bands.map(({ deflated }) => deflated), zlibTrailer(this.#bands)];
  }

  #compressBand(pixels: Int32Array, width: number): Band {
    const room = 4 * pixels.length + pixels.length / width;
    if (this.#rows.length < room) this.#rows = new Uint8Array(room);
    else this.#rows.fill(0);
    const length = filterRows(pixels, width, this.#alpha ? 4 : 3, new DataView(this.#rows.buffer));
    const rows = this.#rows.subarray(0, length);
    // A sync flush ends on a byte and leaves the stream open, so that bands can follow each other.
    const deflated = deflateRawSync(rows, {
      level: this.#level,
      finishFlush: constants.Z_SYNC_FLUSH,
      chunkSize: 1 << 16,
    });
    return { deflated, adler: adler32(rows), length };
  }
}
