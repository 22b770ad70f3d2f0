import type { Marks } from "../ink.js";
import type { Shape } from "./shapes.js";

/** A shape at one size and one position within a pixel, as the list of its pixels that are not empty. */
export interface Stamp {
  readonly marks: Marks;
  /** Each pixel's column, from the pixel that holds the centre. */
  readonly columns: Int8Array;
  /** No pixel is further than this from the one that holds the centre. */
  readonly reachX: number;
  readonly reachY: number;
}

/** Centres are rounded to a quarter of a pixel: two bits on each axis. */
export const PHASE_BITS = 2;
export const PHASES = 1 << PHASE_BITS;

/** A particle wider or taller than this, in pixels, is shaded directly. */
export const MAX_STAMP_SIDE = 128;

/** A particle smaller than this, in pixels, is too faint to change any. */
const MIN_STAMP_SIDE = 1 / 32;

/**
 * Once stamps take this much memory, all are dropped, to be made again as needed. Every size of one shape comes to
 * under 60 MB, so only many large sprites at many sizes get here.
 */
const MAX_STAMP_BYTES = 192 * 1024 * 1024;

/** The sheets in use, and the memory that their stamps have taken. It is replaced whole to drop them. */
let cache = { sheets: new WeakMap<Shape, StampSheet>(), bytes: 0 };

/** Sizes are rounded to the top bits of their 32-bit float: 32 steps to each doubling, within 1.6%. */
const DROPPED_BITS = 18;
const sizeFloat = new Float32Array(1);
const sizeBits = new Int32Array(sizeFloat.buffer);

/** The index of the nearest size that stamps are made in. */
export function sizeStep(size: number): number {
  sizeFloat[0] = size;
  return (sizeBits[0] + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS;
}

/** Pixels from the one that holds a shape's centre to the last that it can touch, for a side of this length. */
export const reachOf = (side: number): number => Math.ceil(side / 2 + 0.5);

/** The stamps of one shape for frames of one width, each made when first needed. */
export class StampSheet {
  readonly shape: Shape;
  /** The sizes that have stamps. */
  readonly minSize: number;
  readonly maxSize: number;
  readonly #stride: number;
  readonly #largestStep: number;
  /** By the number of size steps below the largest, then by phase. */
  #stamps: (Stamp | undefined)[][] = [];
  #cache = cache;

  static of(shape: Shape, stride: number): StampSheet {
    let sheet = cache.sheets.get(shape);
    if (!sheet || sheet.#stride !== stride) {
      sheet = new StampSheet(shape, stride);
      cache.sheets.set(shape, sheet);
    }
    return sheet;
  }

  private constructor(shape: Shape, stride: number) {
    this.shape = shape;
    this.#stride = stride;
    this.minSize = MIN_STAMP_SIDE / Math.max(shape.width, shape.height);
    this.maxSize = MAX_STAMP_SIDE / Math.max(shape.width, shape.height);
    this.#largestStep = sizeStep(this.maxSize);
  }

  /** `phase` is PHASES × row + column of the centre within its pixel. */
  stamp(step: number, phase: number): Stamp {
    const level = this.#largestStep - step;
    return (level < this.#stamps.length ? this.#stamps[level][phase] : undefined) ?? this.#add(step, phase);
  }

  #add(step: number, phase: number): Stamp {
    if (cache.bytes > MAX_STAMP_BYTES) cache = { sheets: new WeakMap(), bytes: 0 };
    // A batch that is being drawn still holds its sheets from before.
    if (this.#cache !== cache) [this.#stamps, this.#cache] = [[], cache];
    const level = this.#largestStep - step;
    while (this.#stamps.length <= level) this.#stamps.push(new Array(PHASES * PHASES).fill(undefined));
    const stamp = createStamp(this.shape, stepSize(step), phase, this.#stride);
    this.#stamps[level][phase] = stamp;
    cache.bytes += stamp.marks.entries.byteLength;
    return stamp;
  }
}

/** The size that a step stands for. */
function stepSize(step: number): number {
  sizeBits[0] = step << DROPPED_BITS;
  return sizeFloat[0];
}

/** Room for the pixels of the largest stamp while it is made. */
const MAX_PIXELS = (2 * reachOf(MAX_STAMP_SIDE * 1.02) + 1) * (2 * reachOf(MAX_STAMP_SIDE * 1.02) + 1);
const found = {
  rows: new Int8Array(MAX_PIXELS),
  columns: new Int8Array(MAX_PIXELS),
  values: new Int32Array(MAX_PIXELS),
};

function createStamp(shape: Shape, size: number, phase: number, stride: number): Stamp {
  const [reachX, reachY] = [reachOf(shape.width * size) | 0, reachOf(shape.height * size) | 0];
  const [centreX, centreY] = [(phase % PHASES) / PHASES, (phase >> PHASE_BITS) / PHASES];
  let count = 0;
  for (let row = -reachY; row <= reachY; row++) {
    for (let column = -reachX; column <= reachX; column++) {
      found.rows[count] = row;
      found.columns[count] = column;
      found.values[count] = shape.shade(column + 0.5 - centreX, row + 0.5 - centreY, size);
      if (found.values[count] !== 0) count++;
    }
  }
  const [entries, columns] = [new Int32Array(2 * count), new Int8Array(count)];
  let solid = 0;
  for (let i = 0, partial = count; i < count; i++) {
    const place = found.values[i] === 256 ? solid++ : --partial;
    columns[place] = found.columns[i];
    entries[2 * place] = found.rows[i] * stride + found.columns[i];
    entries[2 * place + 1] = found.values[i];
  }
  return { marks: { entries, solidEnd: 2 * solid, end: 2 * count }, columns, reachX, reachY };
}
