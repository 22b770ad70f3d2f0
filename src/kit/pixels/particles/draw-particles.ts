import { type Blend, isAdditive, opaquePixel, weightOf } from "../../../base/blend.js";
import type { Context2D, Picture } from "../../../sim/scene.js";
import { Block, Brush } from "../brush.js";
import { type Color, toColor } from "../color.js";
import { chooseInk } from "../ink.js";
import { Target } from "../target.js";
import { DISC, GLOW, type Shape, spriteShape } from "./shapes.js";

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

/** One value for all particles, or one for each. */
type Values = number | ArrayLike<number>;

const block = new Block();

/**
 * Draws many particles in one call, in order, straight into the frame. Centres follow the context's transform;
 * shapes follow its scale and stay upright.
 */
export function drawParticles(ctx: Context2D, batch: ParticleBatch, style: ParticleStyle = {}): void {
  const { count = batch.x.length, x, y, previousX = x, previousY = y } = batch;
  const { shape = "disc", blend = "normal", alpha = 1 } = style;
  const given = style.color ?? batch.color ?? 0xffffff;
  const color = typeof given === "string" ? toColor(given) : given;
  const size = style.size ?? batch.size ?? 1;
  const opacity = style.opacity ?? batch.opacity ?? 1;
  const sprite = Array.isArray(shape) ? (style.sprite ?? batch.sprite ?? 0) : 0;
  checkLengths(count, { x, y, previousX, previousY }, { size, color, opacity, sprite });

  const shapes = shapesOf(shape);
  const target = new Target(ctx);
  target.record?.call("drawParticles", [
    ...[count, shape, blend, alpha],
    ...[x, y, previousX, previousY, size, color, opacity, sprite].map((values) => firstOf(values, count)),
  ]);
  const brush = new Brush(target, shapes, chooseInk(typeof shape !== "string", isAdditive(blend)));
  for (let start = 0; start < count; start += Block.SIZE) {
    const length = Math.min(Block.SIZE, count - start);
    readPlaces(alpha === 1 ? x : previousX, x, start, length, alpha, block.x);
    readPlaces(alpha === 1 ? y : previousY, y, start, length, alpha, block.y);
    transform(target, block.x, block.y, length);
    readSizes(size, start, length, target.scale, block.size);
    readColors(color, start, length, block.color);
    readWeights(opacity, start, length, target.opacity, block.weight);
    readShapes(sprite, start, length, shapes.length, block.shape);
    brush.paint(block, length);
  }
}

/** The values that are drawn. A typed array stays one, which a record takes many times faster than a list. */
const firstOf = (values: Values, count: number): Values =>
  typeof values === "number"
    ? values
    : ((values as Float64Array).subarray?.(0, count) ?? Float64Array.from(values).subarray(0, count));

function checkLengths(
  count: number,
  arrays: Record<string, ArrayLike<number>>,
  optional: Record<string, Values>,
): void {
  for (const [name, values] of Object.entries({ ...arrays, ...optional })) {
    if (typeof values === "number" ? name in optional : values?.length >= count) continue;
    throw new RangeError(`${name} must be an array with a value for each of the particles`);
  }
}

function readPlaces(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  start: number,
  length: number,
  alpha: number,
  places: Float64Array,
): void {
  for (let i = 0; i < length; i++) places[i] = to[start + i] + (from[start + i] - to[start + i]) * (1 - alpha);
}

function transform({ a, b, c, d, e, f }: Target, xs: Float64Array, ys: Float64Array, length: number): void {
  for (let i = 0; i < length; i++) {
    const x = xs[i];
    xs[i] = a * x + c * ys[i] + e;
    ys[i] = b * x + d * ys[i] + f;
  }
}

function readSizes(values: Values, start: number, length: number, scale: number, sizes: Float64Array): void {
  if (typeof values === "number") sizes.fill(values * scale);
  else for (let i = 0; i < length; i++) sizes[i] = values[start + i] * scale;
}

function readColors(values: Values, start: number, length: number, colors: Int32Array): void {
  if (typeof values === "number") colors.fill(opaquePixel(values));
  else for (let i = 0; i < length; i++) colors[i] = opaquePixel(values[start + i]);
}

function readWeights(values: Values, start: number, length: number, opacity: number, weights: Int32Array): void {
  if (typeof values === "number") weights.fill(weightOf(values * opacity));
  else for (let i = 0; i < length; i++) weights[i] = weightOf(values[start + i] * opacity);
}

function readShapes(values: Values, start: number, length: number, count: number, shapes: Int32Array): void {
  for (let i = 0; i < length; i++) {
    const sprite = typeof values === "number" ? values : values[start + i];
    if (!(sprite >= 0 && sprite < count))
      throw new RangeError(`particle ${start + i} has sprite ${sprite}, of ${count} pictures`);
    shapes[i] = sprite;
  }
}

function shapesOf(shape: NonNullable<ParticleStyle["shape"]>): Shape[] {
  if (shape === "disc") return [DISC];
  if (shape === "glow") return [GLOW];
  const pictures = [shape].flat();
  if (pictures.every((picture) => picture?.pixels)) return pictures.map(spriteShape);
  throw new TypeError('shape must be "disc", "glow", a picture from paint or assets, or a list of pictures');
}
