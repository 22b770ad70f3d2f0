/** An alphabet has at most this many symbols, as a power of two. The rest of 31 bits holds a symbol's count. */
const SYMBOL_BITS = 11;
const [SYMBOL_MASK, MOST_COUNT] = [2 ** SYMBOL_BITS - 1, 2 ** (31 - SYMBOL_BITS) - 1];

/** Makes the canonical Huffman codes that deflate and lossless WebP use, for one alphabet, again and again. */
export class HuffmanCode {
  /** How often each symbol is used. `build` empties it. */
  readonly counts: Int32Array;
  /** Each symbol's code in the order that it is written, above four bits that give its size. */
  readonly codes: Int32Array;
  readonly #limit: number;
  readonly #sizes: Uint8Array;
  /** The symbols in use, each in the low bits under its count, so that they sort by count. */
  readonly #leaves: Int32Array;
  /** For the leaves and then the inner nodes of the tree. */
  readonly #weights: Int32Array;
  readonly #parents: Int32Array;

  /** `limit` is the most bits that a code may have. */
  constructor(symbols: number, limit: number) {
    this.counts = new Int32Array(symbols);
    this.codes = new Int32Array(symbols);
    this.#limit = limit;
    this.#sizes = new Uint8Array(symbols);
    this.#leaves = new Int32Array(symbols);
    this.#weights = new Int32Array(2 * symbols);
    this.#parents = new Int32Array(2 * symbols);
  }

  /** Fills `codes`, and returns the size of each; 0 for a symbol that is not used. */
  build(): Uint8Array {
    const { counts } = this;
    // Decoders want a whole tree, which has at least two leaves.
    counts[0] ||= 1;
    counts[1] ||= 1;
    let used = 0;
    let total = 0;
    for (let symbol = 0; symbol < counts.length; symbol++) {
      total += counts[symbol];
      if (counts[symbol]) this.#leaves[used++] = (Math.min(counts[symbol], MOST_COUNT) << SYMBOL_BITS) | symbol;
    }
    this.#leaves.subarray(0, used).sort();
    counts.fill(0);
    // Taking rare symbols for commoner than they are makes the tree shallower, at almost no cost.
    for (let least = 1 + (total >> this.#limit); !this.#measure(used, least); ) least *= 2;
    this.#assign();
    return this.#sizes;
  }

  /** Huffman's algorithm with two queues. Fills `#sizes`, and tells whether they are within the limit. */
  #measure(used: number, least: number): boolean {
    const leaves = this.#leaves;
    const weights = this.#weights;
    const parents = this.#parents;
    for (let leaf = 0; leaf < used; leaf++) weights[leaf] = Math.max(least, leaves[leaf] >> SYMBOL_BITS);
    const root = 2 * used - 2;
    for (let node = used, leaf = 0, inner = used; node <= root; node++) {
      weights[node] = 0;
      for (let side = 0; side < 2; side++) {
        const child = leaf < used && (inner === node || weights[leaf] <= weights[inner]) ? leaf++ : inner++;
        parents[child] = node;
        weights[node] += weights[child];
      }
    }
    const depths = weights;
    depths[root] = 0;
    for (let node = root - 1; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
    this.#sizes.fill(0);
    for (let leaf = 0; leaf < used; leaf++) this.#sizes[leaves[leaf] & SYMBOL_MASK] = depths[leaf];
    return depths[0] <= this.#limit;
  }

  #assign(): void {
    const sizes = this.#sizes;
    const next = this.#parents.fill(0, 0, 17);
    for (let symbol = 0; symbol < sizes.length; symbol++) next[sizes[symbol] + 1]++;
    next[1] = 0;
    for (let size = 2; size <= this.#limit; size++) next[size] = (next[size - 1] + next[size]) << 1;
    for (let symbol = 0; symbol < sizes.length; symbol++) {
      const size = sizes[symbol];
      this.codes[symbol] = size && ((reverse16(next[size]++) >> (16 - size)) << 4) | size;
    }
  }
}

function reverse16(bits: number): number {
  const pairs = ((bits & 0x5555) << 1) | ((bits >> 1) & 0x5555);
  const nibbles = ((pairs & 0x3333) << 2) | ((pairs >> 2) & 0x3333);
  const bytes = ((nibbles & 0x0f0f) << 4) | ((nibbles >> 4) & 0x0f0f);
  return ((bytes & 255) << 8) | (bytes >> 8);
}

/** An item of a header: a symbol in the low byte, then a number of extra bits, then their value. */
const headerItem = (symbol: number, extraBits: number, extra: number): number =>
  symbol | (extraBits << 8) | (extra << 16);

/** Adds an alphabet's code sizes to a header's items, with runs shortened. */
export function listSizes(sizes: Uint8Array, items: number[]): void {
  for (let at = 0, run = 0, last = -1; at < sizes.length; at += run) {
    const size = sizes[at];
    const most = size === 0 ? 138 : size === last ? 6 : 1;
    for (run = 1; run < most && at + run < sizes.length && sizes[at + run] === size; ) run++;
    if (run < 3) run = 1;
    const zeros = run < 11 ? headerItem(17, 3, run - 3) : headerItem(18, 7, run - 11);
    items.push(run === 1 ? size : size === 0 ? zeros : headerItem(16, 2, run - 3));
    last = size;
  }
}
