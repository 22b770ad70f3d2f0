import type { Ink } from "./ink.js";
import { inkClipped, inkLarge } from "./particles/odd-particles.js";
import type { Shape } from "./particles/shapes.js";
import { MAX_STAMP_SIDE, PHASE_BITS, PHASES, StampSheet, sizeStep } from "./particles/stamps.js";
import type { Target } from "./target.js";

/** A block of particles in output pixels, small enough to stay in the processor's nearest cache. */
export class Block {
  static readonly SIZE = 256;
  readonly x = new Float64Array(Block.SIZE);
  readonly y = new Float64Array(Block.SIZE);
  readonly size = new Float64Array(Block.SIZE);
  /** Opaque pixels. */
  readonly color = new Int32Array(Block.SIZE);
  /** Opacities, out of 256. */
  readonly weight = new Int32Array(Block.SIZE);
  /** Indices into the brush's shapes. */
  readonly shape = new Int32Array(Block.SIZE);
}

/** Puts blocks of particles on a frame. Whatever arrays a scene has, this sees one kind, so it compiles once. */
export class Brush {
  readonly #target: Target;
  readonly #ink: Ink;
  readonly #sheets: StampSheet[];

  constructor(target: Target, shapes: readonly Shape[], ink: Ink) {
    this.#target = target;
    this.#ink = ink;
    this.#sheets = shapes.map((shape) => StampSheet.of(shape, target.stride));
  }

  paint(block: Block, count: number): void {
    const target = this.#target;
    const ink = this.#ink;
    const margin = MAX_STAMP_SIDE | 0;
    const phases = PHASES | 0;
    const bits = PHASE_BITS | 0;
    for (let i = 0; i < count; i++) {
      const weight = block.weight[i];
      if (weight === 0) continue;
      const sheet = this.#sheets[block.shape[i]];
      const size = block.size[i];
      if (size > sheet.maxSize) {
        inkLarge(target, ink, sheet.shape, block.x[i], block.y[i], size, block.color[i], weight);
        continue;
      }
      // The margin makes every position that matters positive, so that truncating it rounds down. NaN fails the test.
      const x = block.x[i] + margin;
      const y = block.y[i] + margin;
      if (!(size >= sheet.minSize && x > 0 && y > 0 && x < target.right + 2 * margin && y < target.bottom + 2 * margin))
        continue;
      const fineX = (x * phases + 0.5) | 0;
      const fineY = (y * phases + 0.5) | 0;
      const stamp = sheet.stamp(sizeStep(size), ((fineY & (phases - 1)) << bits) | (fineX & (phases - 1)));
      const column = (fineX >> bits) - margin;
      const row = (fineY >> bits) - margin;
      const isWhole =
        column - stamp.reachX >= target.left &&
        column + stamp.reachX < target.right &&
        row - stamp.reachY >= target.top &&
        row + stamp.reachY < target.bottom;
      if (isWhole) ink(target.data, Math.imul(row, target.stride) + column, stamp.marks, block.color[i], weight);
      else inkClipped(target, ink, stamp, column, row, block.color[i], weight);
    }
  }
}
