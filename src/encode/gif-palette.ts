/** Squared distance between two pixels' colours. */
export function colorDistance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = ((a >> 16) & 255) - ((b >> 16) & 255);
  return red * red + green * green + blue * blue;
}

const OPAQUE = 0xff000000 | 0;
const SLOT_BITS = 17;
/** Past this many entries, further colours share an entry with those of the same five high bits. */
const CROWDED = 24_000;
const CAPACITY = CROWDED + 2 ** 15;

/** The bits of a colour that tell entries apart. The byte above them keeps the three kinds of entry apart. */
export const EXACT = 0xffffff;
export const SIX_BITS = 0xfcfcfc;
const FIVE_BITS = 0xf8f8f8;

/** The colours that a frame needs, as entries that each stand for one colour or a few close ones. */
export class Histogram {
  size = 0;
  /** For each entry: red, green and blue summed over its pixels, and their count. */
  readonly sums = new Float64Array(4 * CAPACITY);
  /** The smallest squared error that any of an entry's pixels can bear. */
  readonly tolerances = new Int32Array(CAPACITY);
  readonly keys = new Int32Array(CAPACITY);
  /** An open-addressed table of entries. A slot is valid if its entry points back to it, so it is never cleared. */
  readonly #slots = new Int32Array(1 << SLOT_BITS);
  readonly #homes = new Int32Array(CAPACITY);

  /** Counts a pixel, and returns its entry. */
  add(pixel: number, bits: number, tolerance: number): number {
    const entry = this.#find(pixel, bits);
    const sums = this.sums;
    sums[4 * entry] += pixel & 255;
    sums[4 * entry + 1] += (pixel >> 8) & 255;
    sums[4 * entry + 2] += (pixel >> 16) & 255;
    sums[4 * entry + 3]++;
    if (tolerance < this.tolerances[entry]) this.tolerances[entry] = tolerance;
    return entry;
  }

  /** The mean colour of an entry, as a pixel. */
  color(entry: number): number {
    const sums = this.sums;
    const count = sums[4 * entry + 3];
    return toPixel(sums[4 * entry] / count, sums[4 * entry + 1] / count, sums[4 * entry + 2] / count);
  }

  isExact(entry: number): boolean {
    return this.keys[entry] >>> 24 === (EXACT & 255);
  }

  #find(pixel: number, bits: number): number {
    const key = (pixel & bits) | (bits << 24);
    for (let slot = Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS); ; slot = (slot + 1) & ((1 << SLOT_BITS) - 1)) {
      const entry = this.#slots[slot];
      if (entry < this.size && this.#homes[entry] === slot) {
        if (this.keys[entry] === key) return entry;
        continue;
      }
      if (this.size >= CROWDED && bits !== FIVE_BITS) return this.#find(pixel, FIVE_BITS);
      const added = this.size++;
      this.#slots[slot] = added;
      this.#homes[added] = slot;
      this.keys[added] = key;
      this.tolerances[added] = 1 << 20;
      this.sums[4 * added] = this.sums[4 * added + 1] = this.sums[4 * added + 2] = this.sums[4 * added + 3] = 0;
      return added;
    }
  }
}

const toPixel = (red: number, green: number, blue: number): number =>
  OPAQUE | ((blue + 0.5) << 16) | ((green + 0.5) << 8) | (red + 0.5);

/** A range of `Quantizer.#order` that shares one palette colour. */
interface Cluster {
  from: number;
  to: number;
  color: number;
  /** Its weighted squared error; 0 once every entry is within its tolerance. */
  cost: number;
  /** The channel with the most variance, as a shift, and the mean there. */
  shift: number;
  mean: number;
}

/** Chooses palettes by splitting the worst cluster of colours at its mean, for only as long as some colour needs it. */
export class Quantizer {
  /** The palette index of each histogram entry. */
  readonly indices = new Uint8Array(CAPACITY);
  readonly #order = new Int32Array(CAPACITY);
  readonly #colors = new Int32Array(CAPACITY);
  readonly #weights = new Float64Array(CAPACITY);

  /** Returns up to `limit` colours, and fills `indices`. */
  choose(histogram: Histogram, limit: number): number[] {
    for (let entry = 0; entry < histogram.size; entry++) {
      this.#order[entry] = entry;
      this.#colors[entry] = histogram.color(entry);
      // Errors show most where the picture is smooth.
      this.#weights[entry] = histogram.sums[4 * entry + 3] / Math.sqrt(histogram.tolerances[entry] + 8);
    }
    const clusters = histogram.size ? [this.#measure(histogram, 0, histogram.size)] : [];
    while (clusters.length && clusters.length < limit) {
      let worst = 0;
      for (let i = 1; i < clusters.length; i++) if (clusters[i].cost > clusters[worst].cost) worst = i;
      if (clusters[worst].cost === 0) break;
      const { from, to } = clusters[worst];
      const middle = this.#partition(clusters[worst]);
      clusters[worst] = this.#measure(histogram, from, middle);
      clusters.push(this.#measure(histogram, middle, to));
    }
    clusters.forEach(({ from, to }, index) => {
      for (let i = from; i < to; i++) this.indices[this.#order[i]] = index;
    });
    return clusters.map(({ color }) => color);
  }

  /** Fills `indices` with the nearest colours of a palette that is already chosen. */
  match(histogram: Histogram, palette: readonly number[]): void {
    for (let entry = 0; entry < histogram.size; entry++) this.indices[entry] = nearest(palette, histogram.color(entry));
  }

  #partition({ from, to, shift, mean }: Cluster): number {
    const order = this.#order;
    let middle = from;
    for (let i = from; i < to; i++) {
      const entry = order[i];
      if (((this.#colors[entry] >> shift) & 255) > mean) continue;
      order[i] = order[middle];
      order[middle++] = entry;
    }
    return middle;
  }

  #measure(histogram: Histogram, from: number, to: number): Cluster {
    const order = this.#order;
    const colors = this.#colors;
    const weights = this.#weights;
    let [total, red, green, blue, red2, green2, blue2] = [0, 0, 0, 0, 0, 0, 0];
    let heaviest = order[from];
    for (let i = from; i < to; i++) {
      const entry = order[i];
      const weight = weights[entry];
      const r = colors[entry] & 255;
      const g = (colors[entry] >> 8) & 255;
      const b = (colors[entry] >> 16) & 255;
      total += weight;
      red += weight * r;
      green += weight * g;
      blue += weight * b;
      red2 += weight * r * r;
      green2 += weight * g * g;
      blue2 += weight * b * b;
      if (weight > weights[heaviest]) heaviest = entry;
    }
    // A flat colour that stands out in its cluster is kept as it is.
    const isFlat = histogram.isExact(heaviest) && 3 * weights[heaviest] > total;
    const color = isFlat ? colors[heaviest] : toPixel(red / total, green / total, blue / total);
    let isClose = true;
    for (let i = from; i < to && isClose; i++) {
      isClose = colorDistance(colors[order[i]], color) <= histogram.tolerances[order[i]];
    }
    const spreads = [red2 - (red * red) / total, green2 - (green * green) / total, blue2 - (blue * blue) / total];
    const channel = spreads.indexOf(Math.max(...spreads));
    const cost = isClose ? 0 : spreads[0] + spreads[1] + spreads[2];
    return { from, to, color, cost, shift: 8 * channel, mean: [red, green, blue][channel] / total };
  }
}

/** The index of the palette colour nearest to `color`, other than `except`. */
export function nearest(palette: readonly number[], color: number, except = -1): number {
  let best = 0;
  let least = Infinity;
  for (let index = 0; index < palette.length; index++) {
    const distance = colorDistance(palette[index], color);
    if (distance >= least || index === except) continue;
    best = index;
    least = distance;
  }
  return best;
}
