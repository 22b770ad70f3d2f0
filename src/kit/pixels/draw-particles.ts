import type { Context2D, Picture } from "../../sim/scene.js";
import { type Blend, isAdditive, opaquePixel, weightOf } from "./blend.js";
import { type Color, toColor } from "./color.js";
import { addMask, paintMask, putSprite, shadeParticle } from "./ink.js";
import { DISC, GLOW, type Shape, spriteShape } from "./shapes.js";
import { MAX_STAMP_SIDE, PHASE_BITS, PHASES, StampSheet, sizeStep, stepSize } from "./stamps.js";
import { Target } from "./target.js";

/** Particles as one array for each property. A `Particles` is one, and so is any object with these arrays. */
export interface ParticleBatch {
  /** How many are drawn. Default: the length of `x`. */
  readonly count?: number;
  /** Centres, in the context's units. */
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  /** Centres a step before, to interpolate from. */
  readonly previousX?: ArrayLike<number>;
  readonly previousY?: ArrayLike<number>;
  /** The radius of a disc or glow, or the scale of a sprite. Default 1. */
  readonly size?: number | ArrayLike<number>;
  /** The colour, which tints a sprite. Default white. */
  readonly color?: Color | ArrayLike<number>;
  /** From 0 to 1. Default 1. */
  readonly opacity?: number | ArrayLike<number>;
  /** Which picture, when the shape is a list of them. Default 0. */
  readonly sprite?: number | ArrayLike<number>;
}

/** How a batch is drawn. A `size`, `color`, `opacity` or `sprite` here replaces the batch's own. */
export interface ParticleStyle extends Pick<ParticleBatch, "size" | "color" | "opacity" | "sprite"> {
  /** Default `disc`. */
  shape?: "disc" | "glow" | Picture | readonly Picture[];
  /** Default `normal`. */
  blend?: Blend;
  /** The frame's `alpha`, which places each particle between its previous centre and its current one. Default 1. */
  alpha?: number;
}

/** A particle whose longer side is under this many pixels is too faint to change any. */
const SMALLEST_SIDE = 1 / 16;

/**
 * Draws many particles in one call, in order, straight into the frame. Centres follow the context's transform;
 * shapes follow its scale and stay upright.
 */
export function drawParticles(ctx: Context2D, batch: ParticleBatch, style: ParticleStyle = {}): void {
  const { count = batch.x.length, x: xs, y: ys, previousX = xs, previousY = ys } = batch;
  const { shape = "disc", blend = "normal", alpha = 1 } = style;
  const color = style.color ?? batch.color ?? 0xffffff;
  const colors = valuesOf("color", typeof color === "string" ? toColor(color) : color, count);
  const sizes = valuesOf("size", style.size ?? batch.size ?? 1, count);
  const opacities = valuesOf("opacity", style.opacity ?? batch.opacity ?? 1, count);
  const shapes = shapesOf(shape);
  const sprites = valuesOf("sprite", Array.isArray(shape) ? (style.sprite ?? batch.sprite ?? 0) : 0, count);
  for (const [name, values] of Object.entries({ x: xs, y: ys, previousX, previousY })) valuesOf(name, values, count);
  const additive = isAdditive(blend);

  const target = new Target(ctx);
  const { data, stride, left, top, right, bottom, a, b, c, d, e, f, scale, opacity } = target;
  const sheets = shapes.map((each) => StampSheet.of(each, stride));
  const back = 1 - alpha;
  for (let i = 0; i < count; i++) {
    const weight = weightOf(opacities.values[i & opacities.mask] * opacity);
    if (weight === 0) continue;
    const sheet = sheets[sprites.values[i & sprites.mask] | 0];
    if (sheet === undefined) {
      throw new RangeError(
        `particle ${i} has sprite ${sprites.values[i & sprites.mask]}, of ${sheets.length} pictures`,
      );
    }
    const size = sizes.values[i & sizes.mask] * scale;
    const u = back === 0 ? xs[i] : xs[i] + (previousX[i] - xs[i]) * back;
    const v = back === 0 ? ys[i] : ys[i] + (previousY[i] - ys[i]) * back;
    const x = a * u + c * v + e;
    const y = b * u + d * v + f;
    const pixel = opaquePixel(colors.values[i & colors.mask]);
    if (size > sheet.maxSize) {
      if (Number.isFinite(x + y + size)) shadeParticle(target, sheet.shape, x, y, size, pixel, weight, additive);
      continue;
    }
    const isNear =
      x > left - MAX_STAMP_SIDE &&
      x < right + MAX_STAMP_SIDE &&
      y > top - MAX_STAMP_SIDE &&
      y < bottom + MAX_STAMP_SIDE;
    if (!(isNear && size * MAX_STAMP_SIDE > sheet.maxSize * SMALLEST_SIDE)) continue;

    const fineX = Math.floor(x * PHASES + 0.5) | 0;
    const fineY = Math.floor(y * PHASES + 0.5) | 0;
    const step = sizeStep(size);
    const stamp = sheet.stamp(step, ((fineY & (PHASES - 1)) << PHASE_BITS) | (fineX & (PHASES - 1)));
    const column = fineX >> PHASE_BITS;
    const row = fineY >> PHASE_BITS;
    const { reachX, reachY } = stamp;
    if (column - reachX < left || column + reachX >= right || row - reachY < top || row + reachY >= bottom) {
      shadeParticle(target, sheet.shape, fineX / PHASES, fineY / PHASES, stepSize(step), pixel, weight, additive);
    } else if (sheet.shape.colored) putSprite(data, row * stride + column, stamp, pixel, weight, additive);
    else if (additive) addMask(data, row * stride + column, stamp, pixel, weight);
    else paintMask(data, row * stride + column, stamp, pixel, weight);
  }
}

/** A property for each particle or one for all, to be read without a branch as `values[index & mask]`. */
function valuesOf(name: string, values: number | ArrayLike<number>, count: number) {
  if (typeof values === "number") return { values: Float64Array.of(values) as ArrayLike<number>, mask: 0 };
  if (!(values?.length >= count))
    throw new RangeError(`${count} particles need as many values of ${name}, not ${values?.length ?? 0}`);
  return { values, mask: -1 };
}

function shapesOf(shape: NonNullable<ParticleStyle["shape"]>): Shape[] {
  if (shape === "disc") return [DISC];
  if (shape === "glow") return [GLOW];
  const pictures = [shape].flat();
  if (pictures.every((picture) => picture?.pixels)) return pictures.map(spriteShape);
  throw new TypeError('shape must be "disc", "glow", a picture from paint or assets, or a list of pictures');
}
