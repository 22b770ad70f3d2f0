const CODES = 4096;
const SLOT_BITS = 14;

const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);

/**
 * GIF's LZW, with two things that libraries lack. The caller sees which symbols would extend the current string, and can
 * pick one that is close enough. And a long run of one symbol, the filler, costs one step a code instead of one a pixel.
 */
export class Lzw {
  /** The code of the string so far; -1 before the first symbol. */
  current = -1;
  /** The dictionary as a tree: each code's last symbol, its first extension, and the next extension of its parent. */
  readonly symbols = new Uint8Array(CODES);
  readonly firstChild = new Int16Array(CODES);
  readonly sibling = new Int16Array(CODES);
  /** An open-addressed table, small enough to stay in the cache, of symbol, parent and code in 8, 12 and 12 bits. */
  readonly #table = new Int32Array(1 << SLOT_BITS);
  /** The code of each run of fillers by its length, and the length of the run that each code is, or 0. */
  readonly #runCodes = new Int16Array(CODES);
  readonly #runLengths = new Int16Array(CODES);
  readonly #bytes: Uint8Array;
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
    this.#bytes = new Uint8Array(Math.ceil(pixels * 1.51) + 16);
  }

  begin(symbolBits: number, filler: number): void {
    this.#symbolBits = symbolBits;
    this.#filler = filler;
    this.#length = this.#pending = this.#pendingBits = 0;
    this.#codeBits = symbolBits + 1;
    this.current = -1;
    this.#clear();
  }

  /** The code of the current string followed by `symbol`, or 0 if there is none. */
  extension(symbol: number): number {
    // Before the first symbol the key is -1, which no entry has.
    const key = (symbol << 12) | this.current;
    for (let slot = slotOf(key); ; slot = (slot + 1) & ((1 << SLOT_BITS) - 1)) {
      const entry = this.#table[slot];
      if (entry === 0 || entry >>> 12 === key) return entry & (CODES - 1);
    }
  }

  push(symbol: number): void {
    const code = this.extension(symbol);
    if (code) this.current = code;
    else this.restartWith(symbol);
  }

  /** Ends the current string, which `symbol` does not extend, and starts the next with it. */
  restartWith(symbol: number): void {
    const parent = this.current;
    this.current = symbol;
    if (parent < 0) return;
    this.#emit(parent);
    if (this.#next === CODES) {
      this.#clear();
      return;
    }
    if (this.#next === 1 << this.#codeBits) this.#codeBits++;
    const code = this.#next++;
    const key = (symbol << 12) | parent;
    let slot = slotOf(key);
    while (this.#table[slot] !== 0) slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
    this.#table[slot] = (key << 12) | code;
    this.symbols[code] = symbol;
    this.firstChild[code] = 0;
    this.sibling[code] = this.firstChild[parent];
    this.firstChild[parent] = code;
    const isRun = symbol === this.#filler && this.#runLengths[parent] > 0;
    this.#runLengths[code] = isRun ? ++this.#longestRun : 0;
    if (isRun) this.#runCodes[this.#longestRun] = code;
  }

  pushFillers(count: number): void {
    for (let left = count; left > 0; ) {
      const run = this.current < 0 ? 0 : this.#runLengths[this.current];
      if (run > 0 && run < this.#longestRun) {
        const taken = Math.min(left, this.#longestRun - run);
        this.current = this.#runCodes[run + taken];
        left -= taken;
      } else {
        this.push(this.#filler);
        left--;
      }
    }
  }

  /** The image data as a GIF holds it: the symbol size, then blocks of up to 255 bytes. */
  finish(): Buffer {
    this.#emit(this.current);
    // The decoder adds a code for that last string too, and may widen its codes for it.
    if (this.#next === 1 << this.#codeBits && this.#next < CODES) this.#codeBits++;
    this.#emit((1 << this.#symbolBits) + 1);
    if (this.#pendingBits) this.#bytes[this.#length++] = this.#pending;
    return Buffer.concat([Buffer.from([this.#symbolBits]), subBlocks(this.#bytes.subarray(0, this.#length))]);
  }

  #clear(): void {
    const clearCode = 1 << this.#symbolBits;
    this.#emit(clearCode);
    this.#codeBits = this.#symbolBits + 1;
    this.#next = clearCode + 2;
    this.#table.fill(0);
    this.firstChild.fill(0, 0, this.#next);
    this.#runLengths.fill(0, 0, this.#next);
    this.#runLengths[this.#filler] = this.#longestRun = 1;
  }

  #emit(code: number): void {
    const pending = this.#pending | (code << this.#pendingBits);
    const bits = this.#pendingBits + this.#codeBits;
    // Both bytes are written whether they are full or not, which needs no branch.
    this.#bytes[this.#length] = pending;
    this.#bytes[this.#length + 1] = pending >> 8;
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
