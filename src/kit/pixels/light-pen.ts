import { addPixels, opaquePixel, scalePixel } from "../../base/blend.js";
import type { Context2D } from "../../sim/scene.js";
import { type Color, toColor } from "./color.js";
import { Target } from "./target.js";

/** A pixel, in the fixed point of the inner loop: 256 << 6. */
const ONE = 1 << 14;
/** Pixels. A line further away or wider than this would overflow that fixed point, and is not drawn. */
const FAR = 1 << 15;
/** The most pixels that a line moves across for each one that it is walked along. */
const MAX_SLOPE = 2;

/**
 * Draws thin, anti-aliased streaks of light that taper and fade along their length: the tails of sparks, rain,
 * tracers. A pen is good until the next canvas call that paints, so make one in each `draw`.
 */
export class LightPen {
  readonly #target: Target;
  #pixel = opaquePixel(0xffffff);
  /** Where the pen is, in pixels, with its width in pixels and its opacity. */
  readonly #nib = Float64Array.of(NaN, NaN, 0, 0);
  /** The steepest slope at which the next line is walked along x. */
  #lean = 1;
  readonly #run = new Int32Array(8);

  constructor(ctx: Context2D) {
    this.#target = new Target(ctx);
  }

  /** The colour of the lines that follow. White at first. */
  setColor(color: Color): void {
    this.#pixel = opaquePixel(toColor(color));
    this.#target.record?.call("pen.setColor", [this.#pixel]);
  }

  /** Starts a streak at a point, with its width and opacity there. */
  moveTo(x: number, y: number, width: number, opacity = 1): void {
    const target = this.#target;
    target.record?.call("pen.moveTo", [x, y, width, opacity]);
    this.#lean = 1;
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
    // Changing axis leaves a notch at the joint, so a streak keeps its axis for as long as it can.
    const lean = this.#lean;
    this.#target.record?.call("pen.lineTo", []);
    this.moveTo(x, y, width, opacity);
    const { data, stride, left, top, right, bottom } = this.#target;

    // The line is walked along one axis, u, and covers a short run of pixels across it, on v, at each step.
    const flat = Math.abs(nib[0] - x0) * lean >= Math.abs(nib[1] - y0);
    this.#lean = flat ? MAX_SLOPE : 1 / MAX_SLOPE;
    const u0 = flat ? x0 : y0;
    const v0 = flat ? y0 : x0;
    const length = nib[flat ? 0 : 1] - u0;
    const first = Math.max(flat ? left : top, Math.round(Math.min(u0, u0 + length)));
    const end = Math.min(flat ? right : bottom, Math.round(Math.max(u0, u0 + length)));
    const slope = (nib[flat ? 1 : 0] - v0) / length;
    const slant = Math.sqrt(1 + slope * slope) / 2;
    const along = first + 0.5 - u0;
    const middle = v0 + slope * along;
    if (!(first < end && Math.abs(middle) < FAR && Math.abs(slope) < FAR && width0 + nib[2] < FAR)) return;

    const halfGrowth = ((nib[2] - width0) * slant) / length;
    const half = width0 * slant + halfGrowth * along;
    const fading = (nib[3] - opacity0) / length;
    const run = this.#run;
    run[0] = first;
    run[1] = end;
    run[2] = (middle - half) * ONE;
    run[3] = Math.round((slope - halfGrowth) * ONE);
    run[4] = (middle + half) * ONE;
    run[5] = Math.round((slope + halfGrowth) * ONE);
    run[6] = Math.max(0, opacity0 + fading * along) * 0x1000000;
    run[7] = fading * 0x1000000;
    if (flat) addRun(data, run, this.#pixel, 1, stride, top, bottom);
    else addRun(data, run, this.#pixel, stride, 1, left, right);
  }
}

/**
 * `run` holds the first step along the line and the last's end, then the start and the change a step of three things:
 * its near and far edges, in units of ONE, and its opacity, out of 2 to the 24th.
 */
function addRun(
  frame: Int32Array,
  run: Int32Array,
  pixel: number,
  strideAlong: number,
  strideAcross: number,
  min: number,
  max: number,
): void {
  const nearStep = run[3];
  const farStep = run[5];
  const opacityStep = run[7];
  let near = run[2];
  let far = run[4];
  let opacity = run[6];
  const end = Math.imul(run[1], strideAlong);
  for (let start = Math.imul(run[0], strideAlong); start < end; start = (start + strideAlong) | 0) {
    // In 256ths of a pixel.
    let from = Math.max(min << 8, near >> 6);
    const to = Math.min(max << 8, far >> 6);
    const weight = opacity >> 16;
    for (let at = (start + Math.imul(from >> 8, strideAcross)) | 0; from < to; at = (at + strideAcross) | 0) {
      const edge = ((from | 255) + 1) | 0;
      frame[at] = addPixels(frame[at], scalePixel(pixel, Math.imul(Math.min(edge, to) - from, weight) >> 8));
      from = edge;
    }
    near = (near + nearStep) | 0;
    far = (far + farStep) | 0;
    opacity = (opacity + opacityStep) | 0;
  }
}
