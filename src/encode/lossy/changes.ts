import { bytesOf } from "../../base/bytes.js";
import type { Pixels } from "../../sim/scene.js";
import { isBelow, isZero } from "../masks.js";
import { GROUP, isStill, pairsOf } from "../pixel-pairs.js";
import { colorDistance } from "./color-distance.js";
import { Flats } from "./flats.js";
import { EXACT, FIVE_BITS, FOUR_BITS, Histogram, SIX_BITS } from "./histogram.js";

/** The contrast of the dither in the canvas's gradients, which hides nothing. */
const GRAIN = 4;

/** A distance beyond any tolerance. */
const UNKNOWN = 1 << 20;

/** Flipped in `Changes.source`, this bit of alpha has a pixel looked at again in the next frame. */
const ROUGH = 1 << 31;

/** Flipped in `Changes.shown`, this bit of alpha marks a colour that is shown only about so. */
const ASSUMED = 1 << 31;
export const isAssumed = (shown: number): boolean => shown > 0;

/** A pixel as `Changes.source` keeps it, once `color` is drawn for it. One that only an edge excuses is `ROUGH`. */
export const asDrawn = (pixel: number, color: number, tolerance: number, smooth: number): number =>
  pixel ^ ((smooth - colorDistance(color, pixel)) & (smooth - tolerance) & ROUGH);

const lesser = (a: number, b: number): number => (b + (((a - b) | 0) & isBelow(a, b))) | 0;
const magnitude = (value: number): number => ((value ^ (value >> 31)) - (value >> 31)) | 0;

const brightness = (pixel: number): number => (Math.imul(pixel & 0xff00ff, 0x10001) >>> 16) + ((pixel >> 8) & 255);

/** Squared distances in RGB that a pixel may be off by: `smooth` where that would show as a band or a ghost, up to `edge`. */
export interface Tolerance {
  smooth: number;
  edge: number;
}

/**
 * Finds which pixels of a frame have to be drawn over what an animation already shows, and how exactly.
 * The loops over a row are closures: V8 compiles those for the one object, with its arrays as constants.
 */
export class Changes {
  /** How many pixels are listed, in reading order, and how many up to the end of each row. */
  count = 0;
  readonly rowEnds: Int32Array;
  readonly positions: Int32Array;
  /** For each listed pixel, its histogram entry and the error that it can bear. */
  readonly entries: Uint16Array;
  readonly tolerances: Uint16Array;
  readonly histogram = new Histogram();
  /** The box around the listed pixels; `right` and `bottom` are exclusive. */
  readonly box = { left: 0, top: 0, right: 0, bottom: 0 };

  /** The last frame. Only where the source changes is anything drawn, so still areas cannot shimmer, across parts too. */
  readonly source: Int32Array;
  /** What is shown at each pixel; 0 for nothing. Where an earlier part drew it, it is `ASSUMED` to be the source. */
  readonly shown: Int32Array;
  readonly width: number;
  readonly height: number;
  readonly #flats = new Flats();

  constructor(width: number, height: number) {
    const area = width * height;
    this.width = width;
    this.height = height;
    this.rowEnds = new Int32Array(height);
    this.positions = new Int32Array(area + 1);
    this.entries = new Uint16Array(area);
    this.tolerances = new Uint16Array(area + 1);
    this.source = new Int32Array(area);
    this.shown = new Int32Array(area);
  }

  /** Forgets every frame. */
  reset(): void {
    this.source.fill(0);
    this.shown.fill(0);
    this.#flats.clear();
    this.histogram.size = this.count = 0;
  }

  /** Takes an opaque frame as shown by an earlier part, with errors that are not known here. */
  assume({ data }: Pixels): void {
    const { shown } = this;
    this.source.set(data);
    for (let i = 0; i < data.length; i++) shown[i] = data[i] ^ ASSUMED;
  }

  /** Has each assumed pixel drawn that has strayed. Left so, the errors of one part after another would add up. */
  dropAssumptions({ data }: Pixels): void {
    const { shown, source } = this;
    for (let i = 0; i < data.length; i++) {
      if (isAssumed(shown[i]) && (shown[i] ^ ASSUMED) !== data[i]) shown[i] = source[i] = 0;
    }
  }

  /** Lists the pixels whose source has changed, or that were left rough. */
  scan({ data }: Pixels): void {
    const { width, height, rowEnds, source } = this;
    const bytes = bytesOf(data);
    const sourceBytes = bytesOf(source);
    const pairs = pairsOf(data);
    const sourcePairs = pairsOf(source);
    this.count = 0;
    for (let y = 0, start = 0; y < height; y++, start += width) {
      const from = 4 * start;
      const to = from + 4 * width;
      if (bytes.compare(sourceBytes, from, to, from, to) !== 0) this.#scanRow(data, pairs, sourcePairs, start);
      rowEnds[y] = this.count;
    }
  }

  readonly #scanRow = (data: Int32Array, now: Float64Array, before: Float64Array, start: number): void => {
    const { positions, source } = this;
    const end = start + this.width;
    let count = this.count;
    for (let group = start & ~1; group < end; group += GROUP) {
      if (group + GROUP <= end && isStill(now, before, group >> 1)) continue;
      for (let i = Math.max(start, group), last = Math.min(end, group + GROUP); i < last; i++) {
        positions[count] = i;
        count = (count + 1 + isZero(data[i] ^ source[i])) | 0;
      }
    }
    this.count = count;
  };

  /**
   * Keeps listed only the pixels that look wrong as they are, each with a tolerance and a histogram entry.
   * With `isExact`, close colours do not share an entry.
   */
  weigh({ data }: Pixels, { smooth, edge }: Tolerance, isExact: boolean): void {
    const { width, height, rowEnds, positions, box } = this;
    this.histogram.size = this.count = 0;
    let [left, top, right, bottom] = [width, height, 1, 1];
    for (let y = 0, from = 0; y < height; y++) {
      const first = this.count;
      const to = rowEnds[y];
      if (from < to) {
        this.#flats.learn(data, width, positions, from, to);
        this.#weighRow(data, y, from, to, smooth, edge);
      }
      from = to;
      rowEnds[y] = this.count;
      if (first === this.count) continue;
      this.#countColors(data, first, isExact ? -1 : 0);
      left = Math.min(left, positions[first] - y * width);
      right = Math.max(right, positions[this.count - 1] - y * width + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
    Object.assign(box, { left: Math.min(left, right - 1), top: Math.min(top, bottom - 1), right, bottom });
  }

  readonly #weighRow = (data: Int32Array, y: number, from: number, to: number, smooth: number, edge: number): void => {
    const { width, positions, tolerances, shown, source } = this;
    const flats = this.#flats;
    // The top and bottom rows stand in for their missing neighbours. At the sides, the next row's pixels do no harm.
    const back = isBelow(0, y) & 1;
    const on = isBelow(y, this.height - 1) & 1;
    const up = Math.imul(back, width);
    const down = Math.imul(on, width);
    const slope = smooth << 1;
    let kept = this.count;
    for (let k = from; k < to; k++) {
      const i = positions[k];
      const pixel = data[i];
      const seen = shown[i];
      const distance = colorDistance(seen, pixel) | (isZero(seen) & UNKNOWN);
      let tolerance = smooth;
      if (flats.has(pixel)) tolerance = 0;
      else if (edge > smooth) {
        // The calmer side counts, so that the background beside a moving shape is not taken for its edge.
        const own = brightness(pixel);
        const contrast =
          lesser(magnitude(own - brightness(data[(i - back) | 0])), magnitude(own - brightness(data[(i + on) | 0]))) +
          lesser(magnitude(own - brightness(data[(i - up) | 0])), magnitude(own - brightness(data[(i + down) | 0])));
        const hiding = (contrast - GRAIN) & isBelow(GRAIN, contrast);
        tolerance = lesser(edge, (smooth + Math.imul(hiding, slope)) | 0);
      }
      source[i] = pixel ^ (isBelow(smooth, distance) & ~isBelow(tolerance, distance) & ROUGH);
      positions[kept] = i;
      tolerances[kept] = tolerance;
      kept = (kept - isBelow(tolerance, distance)) | 0;
    }
    this.count = kept;
  };

  /** Gives entries to the listed pixels from `from` on. `exact` is a mask. */
  readonly #countColors = (data: Int32Array, from: number, exact: number): void => {
    const { positions, tolerances, entries, histogram, count } = this;
    for (let k = from; k < count; k++) {
      const tolerance = tolerances[k];
      const fine = (SIX_BITS & isBelow(tolerance, 64)) | (EXACT & (exact | isZero(tolerance)));
      const bits = FOUR_BITS | (FIVE_BITS & isBelow(tolerance, 400)) | fine;
      entries[k] = histogram.add(data[positions[k]], bits, tolerance);
    }
  };
}
