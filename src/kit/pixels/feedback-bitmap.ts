import { addPixels, isAdditive, mixPixels, opaquePixel, scalePixel, weightOf } from "../../base/blend.js";
import type { Context2D } from "../../sim/scene.js";
import { stateView } from "../../sim/state/view.js";
import { type Color, toColor } from "./color.js";
import { drawPixels, type LayerOptions } from "./draw-pixels.js";
import { type Convolver, createConvolver, type Kernel } from "./kernel.js";
import { checkBitmapSize } from "./limits.js";
import { TiledBitmap } from "./tiled-bitmap.js";

export interface FeedbackOptions {
  /** The weights by which `convolve` mixes a pixel with its neighbours. Default: 3 by 3 ones, with 30 at the centre. */
  kernel?: Kernel;
  /** What the weighted sum is divided by. Default: the sum of the weights. More than that fades sooner. */
  divisor?: number;
}

export interface FeedbackDrawOptions extends LayerOptions {
  /** The frame's `alpha`: cross-fades from the picture of the step before. Default 1. */
  alpha?: number;
}

/** Writes in one step past this many show at once between steps, instead of fading in. */
const MAX_WRITES_UNDONE = 4_000_000;

/** The 3 by 3 kernel of ones with `centre` in the middle, for which `convolve` has a fast path. */
export const glowKernel = (centre: number): Kernel => [
  [1, 1, 1],
  [1, centre, 1],
  [1, 1, 1],
];

/**
 * A bitmap that is never cleared. Each step writes some pixels and convolves it, so what was written spreads into a
 * glow and fades. It belongs in state, and is exact integer arithmetic on every machine.
 */
export class FeedbackBitmap {
  readonly width: number;
  readonly height: number;
  /** Counts changes. The pixels are private, so this is how a change made in `draw` is noticed. */
  revision = 0;
  readonly #convolver: Convolver;
  #current: TiledBitmap;
  /** The picture after the convolution before the last. */
  #previous: TiledBitmap;
  /** For each pixel written since the last convolution, in turn: its index and the colour that it had. */
  readonly #overwritten: number[] = [];
  #overwrittenEnd = 0;
  /** The pixels last drawn, and what they were made from. */
  #shown: Int32Array | undefined;
  #shownKey = "";

  /** A black bitmap of `width` by `height` pixels. */
  constructor(width: number, height: number, { kernel = glowKernel(30), divisor }: FeedbackOptions = {}) {
    checkBitmapSize("a FeedbackBitmap", width, height);
    this.width = width;
    this.height = height;
    this.#convolver = createConvolver(kernel, divisor, width, height);
    this.#current = new TiledBitmap(width, height);
    this.#previous = new TiledBitmap(width, height);
  }

  /** Whether a point is on the bitmap. Pixel (i, j) covers the points from (i, j) up to (i + 1, j + 1). */
  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** The colour of the pixel that covers a point; black outside the bitmap. */
  get(x: number, y: number): number {
    return this.contains(x, y) ? this.#current.data[(y | 0) * this.width + (x | 0)] : 0;
  }

  /** Sets the pixel that covers a point. A point outside the bitmap is ignored. */
  set(x: number, y: number, color: Color): void {
    if (this.contains(x, y)) this.#write(x | 0, y | 0, toColor(color));
  }

  /** Adds light at a point, shared among the four pixels about it, so that a moving source leaves a smooth trail. */
  add(x: number, y: number, color: Color, strength = 1): void {
    const light = toColor(color);
    const left = Math.floor(x - 0.5);
    const top = Math.floor(y - 0.5);
    const right = x - 0.5 - left;
    const lower = (y - 0.5 - top) * strength;
    const upper = strength - lower;
    this.#addPixel(left, top, light, (1 - right) * upper);
    this.#addPixel(left + 1, top, light, right * upper);
    this.#addPixel(left, top + 1, light, (1 - right) * lower);
    this.#addPixel(left + 1, top + 1, light, right * lower);
  }

  /** Replaces each channel by its weighted sum over the kernel, divided and truncated. Call it once, to end a step. */
  convolve(): void {
    const [source, target, overwritten] = [this.#current, this.#previous, this.#overwritten];
    target.convolveFrom(source, this.#convolver);
    // Taking back this step's writes leaves the picture that the last step showed, to cross-fade from.
    for (let i = this.#overwrittenEnd - 2; i >= 0; i -= 2) source.data[overwritten[i]] = overwritten[i + 1];
    this.#overwrittenEnd = 0;
    this.#current = target;
    this.#previous = source;
    this.revision++;
  }

  /** Draws the bitmap: as light by default, so that black is see-through, or opaque with `blend: "normal"`. */
  draw(ctx: Context2D, { alpha = 1, blend = "add", ...placement }: FeedbackDrawOptions = {}): void {
    const { width, height } = this;
    this.#shown ??= new Int32Array(width * height);
    const key = `${this.revision} ${alpha} ${blend}`;
    if (key !== this.#shownKey)
      crossFade(this.#previous.data, this.#current.data, weightOf(alpha), isAdditive(blend), this.#shown);
    this.#shownKey = key;
    drawPixels(ctx, { width, height, data: this.#shown }, { ...placement, blend });
  }

  [stateView]() {
    return { width: this.width, height: this.height, pixels: this.#current.data };
  }

  #addPixel(x: number, y: number, color: number, share: number): void {
    const light = scalePixel(color, weightOf(share));
    if (light === 0 || !this.contains(x, y)) return;
    this.#write(x | 0, y | 0, addPixels(this.#current.data[(y | 0) * this.width + (x | 0)], light));
  }

  #write(column: number, row: number, color: number): void {
    const index = row * this.width + column;
    const overwritten = this.#overwritten;
    // The cap bounds the memory of a bitmap that is written but never convolved.
    if (this.#overwrittenEnd < MAX_WRITES_UNDONE * 2) {
      overwritten[this.#overwrittenEnd++] = index;
      overwritten[this.#overwrittenEnd++] = this.#current.data[index];
    }
    this.#current.set(column, row, color);
    this.revision++;
  }
}

/** Mixes two bitmaps into premultiplied pixels. Light is as opaque as its brightest channel. */
function crossFade(from: Int32Array, to: Int32Array, weight: number, asLight: boolean, shown: Int32Array): void {
  shown.fill(asLight ? 0 : opaquePixel(0));
  for (let i = 0; i < shown.length; i++) {
    const color = weight === 256 ? to[i] : mixPixels(from[i], to[i], weight);
    if (color === 0) continue;
    const opacity = asLight ? Math.max(color >> 16, (color >> 8) & 255, color & 255) : 255;
    shown[i] = (opaquePixel(color) & 0xffffff) | (opacity << 24);
  }
}
