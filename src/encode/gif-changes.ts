import type { Pixels } from "../sim/scene.js";
import { bytesOf } from "../sim/state-view.js";
import { colorDistance } from "./color-distance.js";
import { EXACT, FIVE_BITS, FOUR_BITS, Histogram, SIX_BITS } from "./gif-histogram.js";

/** The side of a square of one colour that makes it a flat colour, and not one step of a glow or a gradient. */
const FLAT_SIDE = 6;

/** The contrast of the dither in the canvas's gradients, which hides nothing. */
const GRAIN = 4;

const UNKNOWN = 1 << 20;

const hasTwin = (data: Int32Array, i: number): boolean =>
  data[i] === data[i < 3 ? i + 3 : i - 3] || data[i] === data[Math.min(data.length - 1, i + 3)];

function isFlatBlock(data: Int32Array, width: number, left: number, top: number, pixel: number): boolean {
  if (left < 0 || left + FLAT_SIDE > width || top < 0 || (top + FLAT_SIDE) * width > data.length) return false;
  for (let start = (top + FLAT_SIDE - 1) * width + left; start >= top * width; start -= width) {
    for (let i = start; i < start + FLAT_SIDE; i++) if (data[i] !== pixel) return false;
  }
  return true;
}

const brightness = (pixel: number): number => (pixel & 255) + ((pixel >> 8) & 255) + ((pixel >> 16) & 255);

/** The lesser of two differences in size. It is written without branches, which noisy pixels would mispredict. */
function calmer(first: number, second: number): number {
  const a = (first ^ (first >> 31)) - (first >> 31);
  const b = (second ^ (second >> 31)) - (second >> 31);
  return b + ((a - b) & ((a - b) >> 31));
}

/** Finds which pixels of a frame have to be drawn over what the GIF already shows, and how exactly. */
export class Changes {
  /** How many pixels are listed, in reading order. */
  count = 0;
  readonly positions: Int32Array;
  /** For each listed pixel, its histogram entry and the error that it can bear. */
  readonly entries: Uint16Array;
  readonly tolerances: Uint16Array;
  readonly histogram = new Histogram();
  /** The box around the listed pixels; `right` and `bottom` are exclusive. */
  readonly box = { left: 0, top: 0, right: 0, bottom: 0 };

  /** The last frame. Only where the source changes is anything drawn, so still areas cannot shimmer, across parts too. */
  readonly source: Int32Array;
  /** What the GIF shows at each pixel; 0 where that was drawn by an earlier part, and is not known here. */
  readonly shown: Int32Array;
  /** 1 where a pixel is only good enough for the edge that it lay on, and may need mending once that has moved on. */
  readonly rough: Uint8Array;
  /** Each pixel's squared distance from its source, and the sum of them. */
  readonly errors: Uint16Array;
  error = 0;
  /** Colours seen in flat areas, by hash. They are kept exact wherever they appear. */
  readonly #flats = new Int32Array(1024);

  constructor(area: number) {
    this.positions = new Int32Array(area + 1);
    this.entries = new Uint16Array(area);
    this.tolerances = new Uint16Array(area);
    this.source = new Int32Array(area);
    this.shown = new Int32Array(area);
    this.rough = new Uint8Array(4 * Math.ceil(area / 4));
    this.errors = new Uint16Array(area);
  }

  /** Forgets every frame, and returns itself as good as new. */
  reset(): this {
    for (const array of [this.source, this.shown, this.rough, this.errors, this.#flats]) array.fill(0);
    this.histogram.size = this.count = this.error = 0;
    return this;
  }

  /** Has the next scan list the rough pixels, changed or not. */
  review(): void {
    const { source, rough } = this;

    const groups = new Int32Array(rough.buffer);
    for (let group = 0; group < groups.length; group++) {
      if (groups[group] === 0) continue;
      for (let i = 4 * group; i < 4 * group + 4; i++) if (rough[i]) source[i] = 0;
    }
  }

  /** Lists the pixels whose source has changed. */
  scan({ width, data }: Pixels): void {
    const [bytes, sourceBytes] = [bytesOf(data), bytesOf(this.source)];
    let count = 0;
    for (let start = 0; start < data.length; start += width) {
      const [from, to] = [4 * start, 4 * (start + width)];
      if (bytes.compare(sourceBytes, from, to, from, to) !== 0)
        count = this.#scanRow(data, start, start + width, count);
    }
    this.source.set(data);
    this.count = count;
  }

  #scanRow(data: Int32Array, start: number, end: number, listed: number): number {
    const { positions, source } = this;
    let count = listed;
    for (let group = start; group < end; group += 4) {
      const last = Math.min(end, group + 4) - 1;
      if (
        last - group === 3 &&
        ((data[group] ^ source[group]) |
          (data[group + 1] ^ source[group + 1]) |
          (data[group + 2] ^ source[group + 2]) |
          (data[last] ^ source[last])) ===
          0
      )
        continue;
      for (let i = group; i <= last; i++) {
        const difference = data[i] ^ source[i];
        positions[count] = i;
        count += (difference | (0 - difference)) >>> 31;
      }
    }
    return count;
  }

  /**
   * Keeps listed only the pixels that look wrong as they are, each with a tolerance and a histogram entry.
   * Tolerances are squared distances in RGB: from `smooth`, where an error would show as a band or a ghost, up to `edge`.
   * With `isExact`, close colours do not share an entry.
   */
  weigh({ width, height, data }: Pixels, smooth: number, edge: number, isExact: boolean): void {
    const { positions, entries, tolerances, histogram, shown, rough, errors, count } = this;
    const flats = this.#flats;
    histogram.size = 0;
    let kept = 0;
    let left = width;
    let right = 0;
    let y = 0;
    let rowStart = 0;
    let error = this.error;
    for (let k = 0; k < count; k++) {
      const i = positions[k];
      for (; i >= rowStart + width; rowStart += width) y++;
      const x = i - rowStart;
      const pixel = data[i];
      let tolerance = 0;
      let bits = EXACT;
      const slot = Math.imul(pixel, 0x9e3779b1) >>> 22;
      const distance = shown[i] === 0 ? UNKNOWN : colorDistance(shown[i], pixel);
      // Most changes in a glow are this small, and need no look at the neighbours unless they may be of a flat colour.
      if (distance <= smooth && flats[slot] !== pixel && (distance === 0 || !hasTwin(data, i))) tolerance = smooth;
      else if (flats[slot] !== pixel) {
        const west = data[x > 0 ? i - 1 : i];
        const east = data[x < width - 1 ? i + 1 : i];
        const north = data[y > 0 ? i - width : i];
        const south = data[y < height - 1 ? i + width : i];
        // The calmer side counts, so that still ground beside a moving shape is not taken for its edge.
        const own = brightness(pixel);
        const contrast =
          calmer(own - brightness(west), own - brightness(east)) +
          calmer(own - brightness(north), own - brightness(south));
        if (contrast > 0) {
          tolerance = Math.min(edge, smooth + Math.imul(Math.max(0, contrast - GRAIN), 2 * smooth));
          if (!isExact) bits = tolerance < 64 ? SIX_BITS : tolerance < 400 ? FIVE_BITS : FOUR_BITS;
        } else if (
          isFlatBlock(
            data,
            width,
            pixel === east ? x : x - FLAT_SIDE + 1,
            pixel === south ? y : y - FLAT_SIDE + 1,
            pixel,
          )
        ) {
          flats[slot] = pixel;
        } else tolerance = smooth;
      }

      error -= errors[i];
      if (distance <= tolerance) {
        errors[i] = distance;
        error += distance;
        rough[i] = (smooth - distance) >>> 31;
        continue;
      }
      positions[kept] = i;
      tolerances[kept] = tolerance;
      entries[kept++] = histogram.add(pixel, bits, tolerance);
      if (x < left) left = x;
      if (x >= right) right = x + 1;
    }
    this.count = kept;
    this.error = error;
    const { box } = this;
    box.left = kept ? left : 0;
    box.right = kept ? right : 1;
    box.top = kept ? (positions[0] / width) | 0 : 0;
    box.bottom = kept ? ((positions[kept - 1] / width) | 0) + 1 : 1;
  }
}
