import { colorDistance, nearest } from "./color-distance.js";
import { type Histogram, MAX_ENTRIES, toPixel } from "./histogram.js";

/** A range of `Quantizer.#order` that shares one palette colour. */
interface Cluster {
  from: number;
  to: number;
  color: number;
  /** Its weighted squared error; 0 once it is good enough. */
  cost: number;
  /** Whether `color` is one of its own, which must stay exact. */
  isFlat: boolean;
  /** The channel with the most variance, as a shift, and the mean there. */
  shift: number;
  mean: number;
}

/** A cluster is good enough when it has under this share of the error that the whole frame could bear... */
const NEGLIGIBLE = 0.006;
/** ...and none of its colours, however rare, is off by more than this many times its tolerance. */
const OUTLIER = 4;

/** Chooses palettes by splitting the worst cluster of colours at its mean, for only as long as some colour needs it. */
export class Quantizer {
  /** The palette index of each histogram entry. */
  readonly indices = new Uint8Array(MAX_ENTRIES);
  readonly #order = new Int32Array(MAX_ENTRIES);
  readonly #colors = new Int32Array(MAX_ENTRIES);
  readonly #weights = new Float64Array(MAX_ENTRIES);
  /** Of a cluster: its weight, then the weighted sums of red, green and blue, and of their squares. */
  readonly #moments = new Float64Array(7);
  readonly #near = new Int32Array(257);
  #negligibleCost = 0.5;

  /** Returns up to `limit` colours, and fills `indices`. With `isExact`, tolerances only rank the errors, and excuse none. */
  choose(histogram: Histogram, limit: number, isExact: boolean): number[] {
    this.#negligibleCost = this.#load(histogram) * (isExact ? 0 : NEGLIGIBLE);
    const clusters = histogram.size ? [this.#measure(histogram, 0, histogram.size)] : [];
    while (clusters.length < limit && this.#splitWorst(histogram, clusters));
    clusters.forEach(this.#label);
    const palette = clusters.map(({ color }) => color);
    if (clusters.length === limit) this.#refine(histogram, clusters, palette);
    return palette;
  }

  /** Takes in the entries, and returns the weighted error that all of them could bear. */
  #load(histogram: Histogram): number {
    let bearable = 0;
    for (let entry = 0; entry < histogram.size; entry++) {
      this.#order[entry] = entry;
      this.#colors[entry] = histogram.color(entry);
      // Errors show most where the picture is smooth.
      this.#weights[entry] = histogram.count(entry) / Math.sqrt(histogram.tolerance(entry) + 4);
      bearable += this.#weights[entry] * histogram.tolerance(entry);
    }
    return bearable;
  }

  /** Returns false if every cluster is good enough. */
  #splitWorst(histogram: Histogram, clusters: Cluster[]): boolean {
    let worst = 0;
    for (let i = 1; i < clusters.length; i++) if (clusters[i].cost > clusters[worst].cost) worst = i;
    const cluster = clusters[worst];
    if (!cluster?.cost) return false;
    const middle = this.#partition(cluster);
    clusters[worst] = this.#measure(histogram, cluster.from, middle);
    clusters.push(this.#measure(histogram, middle, cluster.to));
    return true;
  }

  readonly #label = ({ from, to }: Cluster, index: number): void => {
    for (let i = from; i < to; i++) this.indices[this.#order[i]] = index;
  };

  /** One round of k-means, for when the colours ran out: entries move to a nearer neighbour, and colours to their mean. */
  #refine(histogram: Histogram, clusters: Cluster[], palette: number[]): void {
    const colors = Int32Array.from(palette);
    const sums = new Float64Array(4 * colors.length);
    for (let own = 0; own < clusters.length; own++) this.#reassign(histogram, clusters[own], own, colors, sums);
    for (let index = 0, at = 0; index < clusters.length; index++, at += 4) {
      const total = sums[at + 3];
      if (total && !clusters[index].isFlat)
        palette[index] = toPixel(sums[at] / total, sums[at + 1] / total, sums[at + 2] / total);
    }
  }

  /** Gives a cluster's entries their nearest colours, and adds them to those colours' `sums` of red, green, blue and pixels. */
  #reassign(histogram: Histogram, { from, to }: Cluster, own: number, colors: Int32Array, sums: Float64Array): void {
    const near = this.#near;
    // Only a colour that is close to their own can be nearer to its entries.
    let reach = 0;
    for (let i = from; i < to; i++) reach = Math.max(reach, colorDistance(this.#colors[this.#order[i]], colors[own]));
    let count = 0;
    for (let other = 0; other < colors.length; other++) {
      near[count] = other;
      count += (colorDistance(colors[other], colors[own]) - 2 * reach - 1) >>> 31;
    }
    for (let i = from; i < to; i++) {
      const entry = this.#order[i];
      const color = this.#colors[entry];
      // The distance above the index, so that one minimum finds both.
      let best = (colorDistance(color, colors[own]) << 8) | own;
      for (let n = 0; n < count; n++) best = Math.min(best, (colorDistance(color, colors[near[n]]) << 8) | near[n]);
      this.indices[entry] = best & 255;
      const at = 4 * (best & 255);
      const weight = histogram.count(entry);
      sums[at] += weight * (color & 255);
      sums[at + 1] += weight * ((color >> 8) & 255);
      sums[at + 2] += weight * ((color >> 16) & 255);
      sums[at + 3] += weight;
    }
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

  /** Fills `#moments`, and returns the heaviest entry. */
  #sum(from: number, to: number): number {
    const moments = this.#moments.fill(0);
    const order = this.#order;
    const colors = this.#colors;
    const weights = this.#weights;
    let heaviest = order[from];
    for (let i = from; i < to; i++) {
      const entry = order[i];
      const weight = weights[entry];
      const r = colors[entry] & 255;
      const g = (colors[entry] >> 8) & 255;
      const b = (colors[entry] >> 16) & 255;
      moments[0] += weight;
      moments[1] += weight * r;
      moments[2] += weight * g;
      moments[3] += weight * b;
      moments[4] += weight * r * r;
      moments[5] += weight * g * g;
      moments[6] += weight * b * b;
      if (weight > weights[heaviest]) heaviest = entry;
    }
    return heaviest;
  }

  #measure(histogram: Histogram, from: number, to: number): Cluster {
    const order = this.#order;
    const colors = this.#colors;
    const weights = this.#weights;
    const heaviest = this.#sum(from, to);
    const { 0: total, 1: red, 2: green, 3: blue, 4: redSquares, 5: greenSquares, 6: blueSquares } = this.#moments;
    // A flat colour that stands out in its cluster is kept as it is.
    const isFlat = histogram.isExact(heaviest) && 3 * weights[heaviest] > total;
    const color = isFlat ? colors[heaviest] : toPixel(red / total, green / total, blue / total);
    const redSpread = redSquares - (red * red) / total;
    const greenSpread = greenSquares - (green * green) / total;
    const blueSpread = blueSquares - (blue * blue) / total;
    const cost = redSpread + greenSpread + blueSpread;

    // The margin covers rounding in the spreads of entries that all have one colour.
    let isGood = cost <= this.#negligibleCost + 1e-3 + total * 1e-9;
    for (let i = from; i < to && isGood; i++) {
      isGood = colorDistance(colors[order[i]], color) <= OUTLIER * histogram.tolerance(order[i]);
    }
    const shift = redSpread >= greenSpread && redSpread >= blueSpread ? 0 : greenSpread >= blueSpread ? 8 : 16;
    const mean = (shift === 0 ? red : shift === 8 ? green : blue) / total;
    return { from, to, color, cost: isGood ? 0 : cost, isFlat, shift, mean };
  }
}
