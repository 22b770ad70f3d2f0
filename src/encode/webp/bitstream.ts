// The bitstream of lossless WebP, "VP8L" (RFC 9649, section 3).

import type { Pixels } from "../../sim/scene.js";
import { BitWriter } from "../bit-writer.js";
import { HuffmanCode, listSizes } from "../huffman.js";
import { FROM_LEFT } from "./matches.js";

const SIGNATURE = 0x2f;
const [PREDICTOR, SUBTRACT_GREEN] = [0, 2];
/** The predictor that takes the pixel to the left, and the side of the largest squares that each name one, in bits. */
const [LEFT_PREDICTOR, SQUARE_BITS] = [1, 9];
/** The alphabet of green goes on with the lengths of matches, and then the slots of a cache of recent colours. */
const [FIRST_LENGTH, FIRST_SLOT] = [256, 280];
const CACHE_BITS = 10;
const LONGEST_CODE = 15;
/** The order in which a header lists the sizes of the codes that it is itself written in. */
const HEADER_ORDER = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/** A pixel as it is stored: ARGB, with green subtracted from red and blue. */
function stored(pixel: number): number {
  const green = pixel >> 8;
  return (pixel & 0xff00ff00) | (((pixel - green) & 255) << 16) | (((pixel >> 16) - green) & 255);
}

const slotOf = (argb: number): number => Math.imul(argb, 0x1e35a7bd) >>> (32 - CACHE_BITS);

/** Lengths and distances, less one, are a symbol for a range, two to each power of two, and bits that pick from it. */
const extraBits = (value: number): number => 30 - Math.clz32(value | 2);
const rangeSymbol = (value: number): number => 2 * extraBits(value) + (value >> extraBits(value));

/** Writes pictures whose matches are known. */
export class Bitstream extends BitWriter {
  readonly #green = new HuffmanCode(FIRST_SLOT + 2 ** CACHE_BITS, LONGEST_CODE);
  readonly #red = new HuffmanCode(256, LONGEST_CODE);
  readonly #blue = new HuffmanCode(256, LONGEST_CODE);
  readonly #alpha = new HuffmanCode(256, LONGEST_CODE);
  readonly #distances = new HuffmanCode(40, LONGEST_CODE);
  readonly #header = new HuffmanCode(HEADER_ORDER.length, 7);
  readonly #cache = new Int32Array(2 ** CACHE_BITS);
  /** The symbol in green's alphabet of each pixel that is in no match. */
  #symbols = new Uint16Array(0);

  /** With `isPredicted`, each pixel is given less the one to its left, or above it at the left edge. */
  write({ width, height, data }: Pixels, matches: Int32Array, isPredicted: boolean): Buffer {
    if (this.#symbols.length < data.length) this.#symbols = new Uint16Array(data.length);
    // At worst a pixel takes four codes of 15 bits. The rest is for the header.
    this.restart(8 * data.length + 4096);
    this.#cache.fill(0);
    for (let at = 0, next = 0; at < data.length; at = matches[next] + matches[next + 1], next += 3) {
      this.#count(data, at, matches[next], matches[next + 1], matches[next + 2]);
    }
    this.#writeHead(width, height, isPredicted);
    for (const code of [this.#green, this.#red, this.#blue, this.#alpha, this.#distances]) this.#writeSizes(code);
    for (let at = 0, next = 0; at < data.length; at = matches[next] + matches[next + 1], next += 3) {
      this.#writePixels(data, at, matches[next]);
      if (matches[next + 1] === 0) break;
      this.#writeRange(this.#green, FIRST_LENGTH, matches[next + 1] - 1);
      this.#writeRange(this.#distances, 0, matches[next + 2]);
    }
    this.put(0, 7);
    return this.written();
  }

  /** Counts the symbols of the single pixels from `from` to `to`, and of the match that follows them. */
  #count(data: Int32Array, from: number, to: number, length: number, distance: number): void {
    const cache = this.#cache;
    const { counts } = this.#green;
    for (let i = from; i < to; i++) {
      const argb = stored(data[i]);
      const slot = slotOf(argb);
      let symbol = FIRST_SLOT + slot;
      if (cache[slot] !== argb) {
        cache[slot] = argb;
        symbol = (argb >> 8) & 255;
        this.#red.counts[(argb >> 16) & 255]++;
        this.#blue.counts[argb & 255]++;
        this.#alpha.counts[argb >>> 24]++;
      }
      this.#symbols[i] = symbol;
      counts[symbol]++;
    }
    if (length === 0) return;
    counts[FIRST_LENGTH + rangeSymbol(length - 1)]++;
    this.#distances.counts[rangeSymbol(distance)]++;
    // Copied pixels enter the cache too. Those from the left are in it already.
    for (let i = to, end = distance === FROM_LEFT ? to : to + length; i < end; i++) {
      if (data[i] === data[i - 1]) continue;
      const argb = stored(data[i]);
      cache[slotOf(argb)] = argb;
    }
  }

  #writeHead(width: number, height: number, isPredicted: boolean): void {
    this.put(SIGNATURE, 8);
    this.put(width - 1, 14);
    this.put(height - 1, 14);
    // It may have alpha, and its version is 0.
    this.put(1, 4);
    if (isPredicted) {
      this.put(1 | (PREDICTOR << 1) | ((SQUARE_BITS - 2) << 3), 6);
      // The picture that names each square's predictor: no cache, and five codes of one symbol, so its pixels take no bits.
      this.put(0, 1);
      for (const symbol of [LEFT_PREDICTOR, 0, 0, 0, 0]) this.#writeOnlySymbol(symbol);
    }
    this.put(1 | (SUBTRACT_GREEN << 1), 3);
    // No more transforms; a cache, and its size; one set of codes for the whole picture.
    this.put(0b10 | (CACHE_BITS << 2), 7);
  }

  #writeOnlySymbol(symbol: number): void {
    this.put(0b101 | (symbol << 3), 11);
  }

  /** Builds a code from its counts, and writes what a decoder needs to build the same. */
  #writeSizes(code: HuffmanCode): void {
    const { counts, codes } = code;
    const last = Math.max(0, counts.findLastIndex(Boolean));
    if (last < 256 && last === Math.max(0, counts.findIndex(Boolean))) {
      counts[last] = codes[last] = 0;
      this.#writeOnlySymbol(last);
      return;
    }
    const items: number[] = [];
    listSizes(code.build(), items);
    const header = this.#header;
    for (const item of items) header.counts[item & 255]++;
    const sizes = header.build();
    const listed = Math.max(4, HEADER_ORDER.findLastIndex((symbol) => sizes[symbol]) + 1);
    this.put((listed - 4) << 1, 5);
    for (let i = 0; i < listed; i++) this.put(sizes[HEADER_ORDER[i]], 3);
    // The sizes of the whole alphabet follow.
    this.put(0, 1);
    for (const item of items) {
      this.#putCode(header.codes[item & 255]);
      this.put(item >> 16, (item >> 8) & 255);
    }
  }

  #writePixels(data: Int32Array, from: number, to: number): void {
    for (let i = from; i < to; i++) {
      const symbol = this.#symbols[i];
      this.#putCode(this.#green.codes[symbol]);
      if (symbol >= FIRST_SLOT) continue;
      const argb = stored(data[i]);
      this.#putCode(this.#red.codes[(argb >> 16) & 255]);
      this.#putCode(this.#blue.codes[argb & 255]);
      this.#putCode(this.#alpha.codes[argb >>> 24]);
    }
  }

  #writeRange({ codes }: HuffmanCode, firstSymbol: number, value: number): void {
    this.#putCode(codes[firstSymbol + rangeSymbol(value)]);
    this.put(value & ((1 << extraBits(value)) - 1), extraBits(value));
  }

  #putCode(code: number): void {
    this.put(code >> 4, code & 15);
  }
}
