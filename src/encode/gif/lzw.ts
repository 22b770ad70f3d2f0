import { colorDistance } from "../lossy/color-distance.js";

const CODES = 4096;
const SLOT_BITS = 14;

const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);

/**
 * GIF's LZW, with two things that libraries lack. It can take a colour that is close enough in place of the one asked
 * for. And a long run of one symbol, the filler, costs one step a code instead of one a pixel.
 */
export class Lzw {
  /** The code of the string so far; -1 before the first symbol. */
  #current = -1;
  readonly #colors = new Int32Array(256);
  /** The dictionary as a tree: each code's last symbol, its first extension by a colour, and the next one of its parent. */
  readonly #symbols = new Uint8Array(CODES);
  readonly #firstChild = new Int16Array(CODES);
  readonly #sibling = new Int16Array(CODES);
  /** Those extensions again, in an open-addressed table of symbol, parent and code in 8, 12 and 12 bits. */
  readonly #table = new Int32Array(1 << SLOT_BITS);
  /** Each code's extension by the filler, or 0. */
  readonly #fillerChild = new Int16Array(CODES);
  /** The code of each run of fillers by its length, and the length of the run that each code is, or 0. */
  readonly #runCodes = new Int16Array(CODES);
  readonly #runLengths = new Int16Array(CODES);
  /** A `#` field would be set twice, which keeps V8 from taking it as a constant. */
  private readonly bytes: Uint8Array;
  #longestRun = 0;
  #filler = 0;
  #symbolBits = 0;
  #next = 0;
  #codeBits = 0;
  #length = 0;
  #pending = 0;
  #pendingBits = 0;

  constructor(pixels: number) {
    // At worst a code of 12 bits for each pixel.
    this.bytes = new Uint8Array(Math.ceil(pixels * 1.51) + 16);
  }

  /** Starts an image, whose filler is the symbol after the palette's last. Returns the bits that a symbol takes. */
  begin(palette: readonly number[]): number {
    this.#colors.set(palette);
    this.#symbolBits = Math.max(2, 32 - Math.clz32(palette.length));
    this.#filler = palette.length;
    this.#length = this.#pending = this.#pendingBits = 0;
    this.#codeBits = this.#symbolBits + 1;
    this.#current = -1;
    this.#clear();
    return this.#symbolBits;
  }

  /**
   * Adds `symbol`, or another whose colour is within `tolerance` of `pixel` if only that makes the string longer, which
   * is free. It looks at up to `tries` of those, and returns the colour that it added.
   */
  push(symbol: number, pixel: number, tolerance: number, tries: number): number {
    const colors = this.#colors;
    const table = this.#table;
    const parent = this.#current;
    // Before the first symbol the key is -1, which no entry has.
    const key = (symbol << 12) | parent;
    let slot = slotOf(key);
    for (let entry = table[slot]; entry !== 0; entry = table[slot]) {
      if (entry >>> 12 === key) {
        this.#current = entry & (CODES - 1);
        return colors[symbol];
      }
      slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
    }
    this.#current = symbol;
    if (parent < 0) return colors[symbol];

    const first = this.#firstChild[parent];
    for (let child = first, left = tolerance && tries; child !== 0 && left > 0; child = this.#sibling[child], left--) {
      const color = colors[this.#symbols[child]];
      if (colorDistance(color, pixel) > tolerance) continue;
      this.#current = child;
      return color;
    }
    const code = this.#endString(parent);
    if (code !== 0) {
      table[slot] = (key << 12) | code;
      this.#symbols[code] = symbol;
      this.#sibling[code] = first;
      this.#firstChild[parent] = code;
    }
    return colors[symbol];
  }

  pushFillers(count: number): void {
    const fillerChild = this.#fillerChild;
    const runLengths = this.#runLengths;
    let left = count;
    let current = this.#current;
    if (current < 0 && left > 0) {
      current = this.#filler;
      left--;
    }
    while (left > 0) {
      const run = runLengths[current];
      if (fillerChild[current] === 0) {
        const code = this.#endString(current);
        if (code !== 0) fillerChild[current] = code;
        if (code !== 0 && run > 0) {
          runLengths[code] = ++this.#longestRun;
          this.#runCodes[this.#longestRun] = code;
        }
        const taken = Math.min(left, this.#longestRun);
        current = this.#runCodes[taken];
        left -= taken;
      } else if (run > 0) {
        const taken = Math.min(left, this.#longestRun - run);
        current = this.#runCodes[run + taken];
        left -= taken;
      } else {
        current = fillerChild[current];
        left--;
      }
    }
    this.#current = current;
  }

  /** Writes a string's code. Returns the code of its new extension, or 0 if the dictionary was full and is now empty. */
  #endString(string: number): number {
    this.#emit(string);
    if (this.#next === CODES) {
      this.#clear();
      return 0;
    }
    this.#codeBits += this.#next >> this.#codeBits;
    return this.#next++;
  }

  /** The image data as a GIF holds it: the symbol size, then blocks of up to 255 bytes. */
  finish(): Buffer {
    this.#emit(this.#current);
    // The decoder adds a code for that last string too, and may widen its codes for it.
    if (this.#next === 1 << this.#codeBits && this.#next < CODES) this.#codeBits++;
    this.#emit((1 << this.#symbolBits) + 1);
    if (this.#pendingBits) this.bytes[this.#length++] = this.#pending;
    return Buffer.concat([Buffer.from([this.#symbolBits]), subBlocks(this.bytes.subarray(0, this.#length))]);
  }

  #clear(): void {
    const clearCode = 1 << this.#symbolBits;
    this.#emit(clearCode);
    this.#codeBits = this.#symbolBits + 1;
    this.#next = clearCode + 2;
    this.#table.fill(0);
    this.#firstChild.fill(0);
    this.#fillerChild.fill(0);
    this.#runLengths.fill(0);
    this.#runCodes[1] = this.#filler;
    this.#runLengths[this.#filler] = this.#longestRun = 1;
  }

  #emit(code: number): void {
    const pending = this.#pending | (code << this.#pendingBits);
    const bits = this.#pendingBits + this.#codeBits;
    // Both bytes are written whether they are full or not, which needs no branch.
    this.bytes[this.#length] = pending;
    this.bytes[this.#length + 1] = pending >> 8;
    this.#length += bits >> 3;
    this.#pending = pending >> (bits & ~7);
    this.#pendingBits = bits & 7;
  }
}

/** Bytes as GIF sub-blocks: each has its length before it, and an empty one ends them. */
export function subBlocks(bytes: Uint8Array): Buffer {
  const blocks = Buffer.alloc(bytes.length + Math.ceil(bytes.length / 255) + 1);
  for (let from = 0, at = 0; from < bytes.length; from += 255, at += 256) {
    const block = bytes.subarray(from, from + 255);
    blocks[at] = block.length;
    blocks.set(block, at + 1);
  }
  return blocks;
}
