import { colorDistance } from "../lossy/color-distance.js";

/** Pixels that one match can copy, and how far back it can reach. */
const LONGEST_MATCH = 4096;
const WINDOW = 2 ** 20 - 120;
const HASH_BITS = 14;
/** Changes of colour by which a match from afar must beat a near one, to pay for its distance. */
const FAR_COST = 4;

/** The format's first codes for distances stand for these neighbours, given as pixels to the left and rows up. */
const NEIGHBOURS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [-1, 1],
  [0, 2],
  [2, 0],
];
/** The code for the pixel to the left, and what is added to a distance that is no neighbour's. Codes count from 0 here. */
export const FROM_LEFT = 1;
const FAR_OFFSET = 119;

/** What else may stand for the pixels of an opaque picture that is drawn over another. */
export interface Leeway {
  /** The true colours. */
  source: Int32Array;
  /** The squared distance from those that a pixel may have. */
  tolerances: Uint16Array;
  /** What shows through clear pixels. A colour that is no further off may replace it. */
  under: Int32Array;
}

/** Finds the runs of a picture that can be copied from earlier in it, taking the longest at each step. */
export class Matcher {
  /** Triples of a match's first pixel, its length and the code of its distance. One of length 0 ends the picture. */
  #matches = new Int32Array(0);
  /** Where each hash of three pixels was last seen. */
  readonly #seen = new Int32Array(1 << HASH_BITS);
  /** The distance of each neighbour. */
  readonly #near = new Int32Array(NEIGHBOURS.length);
  #count = 0;

  /** With `leeway`, it changes `data` to what the matches give. The result is valid until the next call. */
  find(data: Int32Array, width: number, leeway?: Leeway): Int32Array {
    if (this.#matches.length < 2 * data.length + 3) this.#matches = new Int32Array(2 * data.length + 3);
    this.#seen.fill(0);
    this.#near.set(NEIGHBOURS.map(([left, up]) => Math.max(1, left + up * width)));
    this.#count = 0;
    // A call for each row lets V8 compile the loop within the first picture.
    for (let at = 1; at < data.length; ) at = this.#findFrom(data, at, Math.min(data.length, at + width), leeway);
    this.#matches.set([data.length, 0, 0], this.#count);
    return this.#matches;
  }

  /** Goes on to `to` or past it, and returns how far it came. */
  #findFrom(data: Int32Array, from: number, to: number, leeway: Leeway | undefined): number {
    const matches = this.#matches;
    const near = this.#near;
    let at = from;
    while (at < to) {
      const most = Math.min(LONGEST_MATCH, data.length - at);
      let best = matchLength(data, at, 1, 0, most, leeway);
      let code = FROM_LEFT;
      let distance = 1;
      for (let neighbour = 0; neighbour < near.length; neighbour++) {
        const back = near[neighbour];
        const length = back === 1 || back > at ? 0 : matchLength(data, at, back, best, most, leeway);
        if (length <= best) continue;
        best = length;
        code = neighbour;
        distance = back;
      }
      const back = best + FAR_COST < most ? this.#lookBack(data, at) : 0;
      const length = back && matchLength(data, at, back, best + FAR_COST - 1, most, leeway);
      if (colorChanges(data, at + best, at + length) === FAR_COST) {
        best = length;
        code = back + FAR_OFFSET;
        distance = back;
      }
      // A gap that a match would not see to its end is cheaper as one clear pixel and a run.
      const splitsGap =
        code !== FROM_LEFT && best < most && data[at] === 0 && !colorChanges(data, at + 1, at + best + 1);
      if (best < 2 || splitsGap) {
        at++;
        continue;
      }
      matches[this.#count++] = at;
      matches[this.#count++] = best;
      matches[this.#count++] = code;
      if (leeway) for (let i = at; i < at + best; i++) data[i] = data[i - distance];
      at += best;
    }
    return at;
  }

  /** How far back the three pixels from `at` on may have been seen, or 0. */
  #lookBack(data: Int32Array, at: number): number {
    const key =
      Math.imul(data[at], 0x9e3779b1) + Math.imul(data[at + 1], 0x85ebca6b) + Math.imul(data[at + 2], 0xc2b2ae35);
    const slot = key >>> (32 - HASH_BITS);
    const back = at - this.#seen[slot];
    this.#seen[slot] = at;
    return back > WINDOW ? 0 : back;
  }
}

/** How many of the pixels from `from` to `to` differ from the one before, counted up to `FAR_COST`. */
function colorChanges(data: Int32Array, from: number, to: number): number {
  let count = 0;
  for (let i = from; i < to && count < FAR_COST; i++) if (data[i] !== data[i - 1]) count++;
  return count;
}

/** Whether `color` may stand for the pixel at `i`. A clear pixel stands only for a clear one. */
function fits(color: number, data: Int32Array, i: number, leeway: Leeway | undefined): boolean {
  const wanted = data[i];
  if (color === wanted) return true;
  if (color === 0 || leeway === undefined) return false;
  const pixel = leeway.source[i];
  return colorDistance(color, pixel) <= (wanted === 0 ? colorDistance(leeway.under[i], pixel) : leeway.tolerances[i]);
}

/** How many pixels from `at` on, up to `most`, can be copied from `distance` back. 0 if that cannot be over `toBeat`. */
function matchLength(
  data: Int32Array,
  at: number,
  distance: number,
  toBeat: number,
  most: number,
  leeway: Leeway | undefined,
): number {
  // A match that overlaps itself repeats its first `distance` pixels.
  const start = at - distance;
  const decisive = start + (toBeat < distance ? toBeat : toBeat % distance);
  if (toBeat === most || !fits(data[decisive], data, at + toBeat, leeway)) return 0;
  let length = 0;
  for (let from = start; length < most && fits(data[from], data, at + length, leeway); length++) {
    if (++from === at) from = start;
  }
  return length;
}
