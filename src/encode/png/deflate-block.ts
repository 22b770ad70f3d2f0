// One block of deflate (RFC 1951) with codes of its own.
import { BitWriter } from "../bit-writer.js";
import { HuffmanCode, listSizes } from "../huffman.js";

const END_OF_BLOCK = 256;
const [LITERAL_SYMBOLS, DISTANCE_SYMBOLS] = [286, 30];
/** Bytes that one match can copy. */
const LONGEST_MATCH = 258;
/** Bytes that a match can reach back. */
export const WINDOW = 32_768;

/** Deflate allows 15. With these, two literals, or a distance with its extra bits, make one write of at most 24 bits. */
const [LITERAL_BITS, DISTANCE_BITS] = [12, 11];
/** The order in which a header lists the sizes of the codes that it is itself written in. */
const HEADER_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/** Not the last block, with codes of its own; then the sizes of its three alphabets. */
const HEADER_START =
  0b100 | ((LITERAL_SYMBOLS - 257) << 3) | ((DISTANCE_SYMBOLS - 1) << 8) | ((HEADER_ORDER.length - 4) << 13);

/** Symbols stand for ranges, four (lengths) or two (distances) to each power of two. Extra bits pick from the range. */
const LENGTH_EXTRA_BITS = Uint8Array.from({ length: LONGEST_MATCH + 1 }, (_, length) =>
  length === LONGEST_MATCH ? 0 : Math.max(0, 29 - Math.clz32(length - 3)),
);
const LENGTH_SYMBOLS = Uint16Array.from(LENGTH_EXTRA_BITS, (extra, length) =>
  length === LONGEST_MATCH ? 285 : 257 + 4 * extra + ((length - 3) >> extra),
);
const distanceExtraBits = (distance: number): number => 30 - Math.clz32((distance - 1) | 2);

/** A long match is written as several, none shorter than three bytes. */
const firstPiece = (length: number): number => (length <= LONGEST_MATCH ? length : Math.min(LONGEST_MATCH, length - 3));

function distanceSymbol(distance: number): number {
  const extra = distanceExtraBits(distance);
  return 2 * extra + ((distance - 1) >> extra);
}

/** Takes its contents twice: the `count` calls, then `begin`, the same as `write` calls, and `finish`. */
export class DeflateBlock extends BitWriter {
  readonly #literals = new HuffmanCode(LITERAL_SYMBOLS, LITERAL_BITS);
  readonly #distances = new HuffmanCode(DISTANCE_SYMBOLS, DISTANCE_BITS);
  readonly #header = new HuffmanCode(HEADER_ORDER.length, 7);

  countByte(byte: number): void {
    this.#literals.counts[byte]++;
  }

  /** A pixel's three or four bytes, lowest first. */
  countPixel(pixel: number, channels: number): void {
    const { counts } = this.#literals;
    counts[pixel & 255]++;
    counts[(pixel >> 8) & 255]++;
    counts[(pixel >> 16) & 255]++;
    counts[pixel >>> 24] += channels - 3;
  }

  countMatch(length: number, distance: number): void {
    const symbol = distanceSymbol(distance);
    for (let left = length, piece = 0; left > 0; left -= piece) {
      piece = firstPiece(left);
      this.#literals.counts[LENGTH_SYMBOLS[piece]]++;
      this.#distances.counts[symbol]++;
    }
  }

  /** Writes the header of a block that stands for `bytes` bytes. */
  begin(bytes: number): void {
    // At worst a match of three bytes takes 41 bits. The rest is for the header.
    this.restart(2 * bytes + 1024);

    this.#literals.counts[END_OF_BLOCK] = 1;
    const items: number[] = [];
    listSizes(this.#literals.build(), items);
    listSizes(this.#distances.build(), items);
    this.#writeHeader(items);
  }

  #writeHeader(items: number[]): void {
    const { counts, codes } = this.#header;
    for (let i = 0; i < items.length; i++) counts[items[i] & 255]++;
    const sizes = this.#header.build();
    this.put(HEADER_START, 17);
    for (let i = 0; i < HEADER_ORDER.length; i++) this.put(sizes[HEADER_ORDER[i]], 3);
    for (let i = 0; i < items.length; i++) this.#putCode(codes[items[i] & 255], items[i] >> 16, (items[i] >> 8) & 255);
  }

  writeByte(byte: number): void {
    this.#putCode(this.#literals.codes[byte], 0, 0);
  }

  writePixels(pixels: Int32Array, from: number, to: number, channels: number): void {
    const { codes } = this.#literals;
    const view = this.view;
    const alphaMask = 3 - channels;
    // This is `put` with the state in local variables, since it runs for every pixel of a noisy picture.
    let length = this.length;
    let pending = this.pending;
    let bits = this.pendingBits;
    for (let i = from; i < to; i++) {
      const pixel = pixels[i];
      const red = codes[pixel & 255];
      const green = codes[(pixel >> 8) & 255];
      const blue = codes[(pixel >> 16) & 255];
      const alpha = codes[pixel >>> 24] & alphaMask;
      pending |= ((red >> 4) | ((green >> 4) << (red & 15))) << bits;
      bits += (red & 15) + (green & 15);
      view.setInt32(length, pending, true);
      length += bits >> 3;
      pending = (pending >> (bits & 24)) | (((blue >> 4) | ((alpha >> 4) << (blue & 15))) << (bits & 7));
      bits = (bits & 7) + (blue & 15) + (alpha & 15);
      view.setInt32(length, pending, true);
      length += bits >> 3;
      pending >>= bits & 24;
      bits &= 7;
    }
    this.length = length;
    this.pending = pending;
    this.pendingBits = bits;
  }

  writeMatch(length: number, distance: number): void {
    const distanceBits = distanceExtraBits(distance);
    const distanceCode = this.#distances.codes[distanceSymbol(distance)];
    const distanceExtra = (distance - 1) & ((1 << distanceBits) - 1);
    for (let left = length, piece = 0; left > 0; left -= piece) {
      piece = firstPiece(left);
      const lengthBits = LENGTH_EXTRA_BITS[piece];
      this.#putCode(this.#literals.codes[LENGTH_SYMBOLS[piece]], (piece - 3) & ((1 << lengthBits) - 1), lengthBits);
      this.#putCode(distanceCode, distanceExtra, distanceBits);
    }
  }

  /** The block, and an empty stored one that ends on a byte, so that blocks can be joined. */
  finish(): Uint8Array {
    this.writeByte(END_OF_BLOCK);
    this.put(0, 3);
    this.put(0, -this.pendingBits & 7);
    this.put(0, 16);
    this.put(0xffff, 16);
    return this.written();
  }

  #putCode(code: number, extra: number, extraBits: number): void {
    this.put((code >> 4) | (extra << (code & 15)), (code & 15) + extraBits);
  }
}
