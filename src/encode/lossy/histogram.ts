const SLOT_BITS = 17;
/** Past this many entries, further colours share an entry with those of the same five high bits. */
const CROWDED = 24_000;
export const MAX_ENTRIES = CROWDED + 2 ** 15 + 2 ** 12;

/** The bits of a colour that tell entries apart. The less a pixel can stray, the more of them count. */
export const EXACT = 0xffffff;
export const SIX_BITS = 0xfcfcfc;
export const FIVE_BITS = 0xf8f8f8;
export const FOUR_BITS = 0xf0f0f0;

/** An entry's fields, side by side so that they share a cache line. Red, Green and Blue are sums over its pixels of the bits left out. */
enum Field {
  Key,
  Slot,
  Count,
  Tolerance,
  Red,
  Green,
  Blue,
  Stride = 8,
}

/** The colours that a frame needs, as entries that each stand for one colour or a few close ones. */
export class Histogram {
  size = 0;
  readonly #fields = new Int32Array(Field.Stride * MAX_ENTRIES);
  /** An open-addressed table of entries. A slot is valid if its entry points back to it, so it is never cleared. */
  readonly #slots = new Uint16Array(1 << SLOT_BITS);

  /** Counts a pixel that can bear a squared error of `tolerance`, and returns its entry. */
  add(pixel: number, bits: number, tolerance: number): number {
    const fields = this.#fields;
    const key = (pixel & bits) | (bits << 24);
    let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
    let entry = this.#slots[slot];
    while (entry >= this.size || fields[Field.Stride * entry + Field.Key] !== key) {
      if (entry < this.size && fields[Field.Stride * entry + Field.Slot] === slot) {
        slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
        entry = this.#slots[slot];
      } else if (this.size >= CROWDED && bits > FIVE_BITS) return this.add(pixel, FIVE_BITS, tolerance);
      else entry = this.#create(key, slot, tolerance);
    }
    const at = Field.Stride * entry;
    const offsets = pixel & ~bits;
    fields[at + Field.Count]++;
    fields[at + Field.Red] += offsets & 255;
    fields[at + Field.Green] += (offsets >> 8) & 255;
    fields[at + Field.Blue] += (offsets >> 16) & 255;
    if (tolerance < fields[at + Field.Tolerance]) fields[at + Field.Tolerance] = tolerance;
    return entry;
  }

  /** The mean colour of an entry's pixels. */
  color(entry: number): number {
    const fields = this.#fields;
    const at = Field.Stride * entry;
    const share = 1 / fields[at + Field.Count];
    return (
      fields[at + Field.Key] |
      toPixel(fields[at + Field.Red] * share, fields[at + Field.Green] * share, fields[at + Field.Blue] * share)
    );
  }

  count(entry: number): number {
    return this.#fields[Field.Stride * entry + Field.Count];
  }

  /** The smallest squared error that any of an entry's pixels can bear. */
  tolerance(entry: number): number {
    return this.#fields[Field.Stride * entry + Field.Tolerance];
  }

  isExact(entry: number): boolean {
    return this.#fields[Field.Stride * entry + Field.Key] >>> 24 === (EXACT & 255);
  }

  #create(key: number, slot: number, tolerance: number): number {
    const fields = this.#fields;
    const at = Field.Stride * this.size;
    fields[at + Field.Key] = key;
    fields[at + Field.Slot] = slot;
    fields[at + Field.Tolerance] = tolerance;
    fields[at + Field.Count] = fields[at + Field.Red] = fields[at + Field.Green] = fields[at + Field.Blue] = 0;
    this.#slots[slot] = this.size;
    return this.size++;
  }
}

/** The opaque pixel nearest to a colour. */
export const toPixel = (red: number, green: number, blue: number): number =>
  0xff000000 | ((blue + 0.5) << 16) | ((green + 0.5) << 8) | (red + 0.5);
