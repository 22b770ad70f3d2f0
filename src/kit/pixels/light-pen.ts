import type { Context2D } from "../../sim/scene.js";
import { addPixels, opaquePixel, scalePixel } from "./blend.js";
import { type Color, toColor } from "./color.js";
import { Target } from "./target.js";

/**
 * Draws thin, anti-aliased streaks of light that taper and fade along their length: the tails of sparks, rain,
 * tracers. A pen is good until the next canvas call that paints, so make one in each `draw`.
 */
export class LightPen {
  readonly #target: Target;
  #pixel = opaquePixel(0xffffff);
  /** Where the pen is, in pixels, with its width in pixels and its opacity. */
  readonly #nib = Float64Array.of(NaN, NaN, 0, 0);

  constructor(ctx: Context2D) {
    this.#target = new Target(ctx);
  }

  /** The colour of the lines that follow. White at first. */
  setColor(color: Color): void {
    this.#pixel = opaquePixel(toColor(color));
  }

  /** Starts a streak at a point, with its width and opacity there. */
  moveTo(x: number, y: number, width: number, opacity = 1): void {
    const target = this.#target;
    const nib = this.#nib;
    nib[0] = target.a * x + target.c * y + target.e;
    nib[1] = target.b * x + target.d * y + target.f;
    nib[2] = Math.max(0, width * target.scale);
    nib[3] = Math.max(0, Math.min(1, opacity * target.opacity));
  }

  /** Continues the streak in a straight line, changing evenly to this width and opacity. */
  lineTo(x: number, y: number, width: number, opacity = 1): void {
    const nib = this.#nib;
    const x0 = nib[0];
    const y0 = nib[1];
    const width0 = nib[2];
    const opacity0 = nib[3];
    this.moveTo(x, y, width, opacity);
    const { data, stride, left, top, right, bottom } = this.#target;

    // The line is walked along its longer axis, u, and covers a short run of pixels across it, on v, at each step.
    const flat = Math.abs(nib[0] - x0) >= Math.abs(nib[1] - y0);
    const u0 = flat ? x0 : y0;
    const v0 = flat ? y0 : x0;
    const length = nib[flat ? 0 : 1] - u0;
    const first = Math.max(flat ? left : top, Math.round(Math.min(u0, u0 + length)));
    const end = Math.min(flat ? right : bottom, Math.round(Math.max(u0, u0 + length)));
    const slope = (nib[flat ? 1 : 0] - v0) / length;
    if (!(first < end && Number.isFinite(slope + width0 + nib[2]))) return;

    const slant = Math.sqrt(1 + slope * slope) / 2;
    const along = first + 0.5 - u0;
    const halfGrowth = ((nib[2] - width0) * slant) / length;
    const weightGrowth = ((nib[3] - opacity0) * 256) / length;
    const half = width0 * slant + halfGrowth * along;
    // Edges are in 256ths of a pixel.
    let near = 256 * (v0 + slope * along - half);
    let far = near + 512 * half;
    let weight = 256 * opacity0 + weightGrowth * along;
    const nearGrowth = 256 * (slope - halfGrowth);
    const farGrowth = 256 * (slope + halfGrowth);
    const min = (flat ? top : left) << 8;
    const max = (flat ? bottom : right) << 8;
    const stepU = flat ? 1 : stride;
    const stepV = flat ? stride : 1;
    const pixel = this.#pixel;
    for (let u = first | 0, last = end | 0; u < last; u++) {
      let from = near < min ? min : near > max ? max : near | 0;
      const to = far < min ? min : far > max ? max : far | 0;
      const strength = weight | 0;
      let at = (Math.imul(u, stepU) + Math.imul(from >> 8, stepV)) | 0;
      while (from < to) {
        const edge = ((from | 255) + 1) | 0;
        const covered = (Math.min(edge, to) - from) | 0;
        data[at] = addPixels(data[at], scalePixel(pixel, Math.imul(covered, strength) >> 8));
        from = edge;
        at = (at + stepV) | 0;
      }
      near += nearGrowth;
      far += farGrowth;
      weight += weightGrowth;
    }
  }
}
