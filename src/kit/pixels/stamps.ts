import type { Shape } from "./shapes.js";

/** A shape at one size and one position within a pixel, as the list of its pixels that are not empty. */
export interface Stamp {
  /** For each pixel, its offset in the frame's array from the pixel that holds the centre, then its value. */
  readonly entries: Int32Array;
  /** The fully covered pixels come first in `entries`, and end here. */
  readonly solidEnd: number;
  /** No pixel is further than this from the one that holds the centre. */
  readonly reachX: number;
  readonly reachY: number;
}

/** Centres are rounded to a quarter of a pixel: two bits on each axis. */
export const PHASE_BITS = 2;
export const PHASES = 1 << PHASE_BITS;

/** A particle wider or taller than this, in pixels, is shaded directly. */
export const MAX_STAMP_SIDE = 128;

/** A sheet's stamps are dropped, to be made again as needed, once they take this much memory. */
const MAX_SHEET_BYTES = 32 * 2 ** 20;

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
  static readonly #sheets = new WeakMap<Shape, StampSheet>();
  readonly shape: Shape;
  /** The largest size that has stamps. */
  readonly maxSize: number;
  readonly #stride: number;
  readonly #largestStep: number;
  /** By the number of size steps below the largest, then by phase. */
  #stamps: (Stamp | undefined)[][] = [];
  #bytes = 0;

  static of(shape: Shape, stride: number): StampSheet {
    let sheet = StampSheet.#sheets.get(shape);
    if (!sheet || sheet.#stride !== stride) {
      sheet = new StampSheet(shape, stride);
      StampSheet.#sheets.set(shape, sheet);
    }
    return sheet;
  }

  private constructor(shape: Shape, stride: number) {
    this.shape = shape;
    this.#stride = stride;
    this.maxSize = MAX_STAMP_SIDE / Math.max(shape.width, shape.height);
    this.#largestStep = sizeStep(this.maxSize);
  }

  /** `phase` is PHASES × row + column of the centre within its pixel. */
  stamp(step: number, phase: number): Stamp {
    const level = this.#largestStep - step;
    return (level < this.#stamps.length ? this.#stamps[level][phase] : undefined) ?? this.#add(step, phase);
  }

  #add(step: number, phase: number): Stamp {
    if (this.#bytes > MAX_SHEET_BYTES) [this.#stamps, this.#bytes] = [[], 0];
    const level = this.#largestStep - step;
    while (this.#stamps.length <= level) this.#stamps.push(new Array(PHASES * PHASES).fill(undefined));
    const stamp = createStamp(this.shape, stepSize(step), phase, this.#stride);
    this.#stamps[level][phase] = stamp;
    this.#bytes += stamp.entries.byteLength;
    return stamp;
  }
}

/** The size that a step stands for. */
export function stepSize(step: number): number {
  sizeBits[0] = step << DROPPED_BITS;
  return sizeFloat[0];
}

function createStamp(shape: Shape, size: number, phase: number, stride: number): Stamp {
  const [reachX, reachY] = [reachOf(shape.width * size), reachOf(shape.height * size)];
  const [centreX, centreY] = [(phase % PHASES) / PHASES, (phase >> PHASE_BITS) / PHASES];
  const [solid, partial]: number[][] = [[], []];
  for (let row = -reachY; row <= reachY; row++) {
    for (let column = -reachX; column <= reachX; column++) {
      const value = shape.shade(column + 0.5 - centreX, row + 0.5 - centreY, size);
      if (value !== 0) (value === 256 && !shape.colored ? solid : partial).push(row * stride + column, value);
    }
  }
  return {
    entries: new Int32Array(solid.concat(partial)),
    solidEnd: solid.length,
    reachX: reachX | 0,
    reachY: reachY | 0,
  };
}
