import { addPixels, type Blend, isAdditive, mixPixels, over, scalePixel, weightOf } from "../../base/blend.js";
import type { Context2D, Pixels } from "../../sim/scene.js";
import { type Axis, layAxis, RAMP, sourcePosition, stretchLine, toRamps } from "./stretch.js";
import { Target } from "./target.js";

/** Where and how a bitmap is drawn. */
export interface LayerOptions {
  /** The top left corner, in the context's units. Default 0. */
  x?: number;
  y?: number;
  /** The size, in the context's units. Default: the stage's. */
  width?: number;
  height?: number;
  blend?: Blend;
  /** From 0 to 1. Default 1. */
  opacity?: number;
  /** False enlarges each pixel to a hard block. Default true. */
  smooth?: boolean;
}

interface Look {
  additive: boolean;
  smooth: boolean;
  /** Opacity, out of 256. */
  weight: number;
}

/** Draws a bitmap at any size, straight into the frame. Its transparent parts cost next to nothing. */
export function drawPixels(ctx: Context2D, source: Pixels, options: LayerOptions = {}): void {
  const { x = 0, y = 0, width = ctx.canvas.width, height = ctx.canvas.height } = options;
  const { blend = "normal", opacity = 1, smooth = true } = options;
  const target = new Target(ctx);
  target.record?.call("drawPixels", [source, x, y, width, height, blend, opacity, smooth]);
  const look = { additive: isAdditive(blend), smooth, weight: weightOf(opacity * target.opacity) };
  const { a, b, c, d, e, f } = target;
  const [left, top] = [a * x + c * y + e, b * x + d * y + f];
  if (b !== 0 || c !== 0) drawTurned(target, source, look, left, top, width / source.width, height / source.height);
  else {
    const columns = layAxis(left, a * width, source.width, target.left, target.right, smooth);
    const rows = layAxis(top, d * height, source.height, target.top, target.bottom, smooth);
    drawUpright(target, source, look, toRamps(columns), rows);
  }
}

/** Each output row mixes two source rows into one line, and stretches the parts of it that are not transparent. */
function drawUpright(target: Target, { width, height, data }: Pixels, look: Look, ramps: Int32Array, rows: Axis): void {
  // A position on the last pixel reads the one after it too, with no weight.
  const line = new Int32Array(width + 1);
  const spans: number[] = [];
  let spanned = -1;
  for (let row = 0; row < rows.positions.length; row++) {
    const position = rows.positions[row];
    const upper = (position >> 8) * width;
    const lower = Math.min((position >> 8) + 1, height - 1) * width;
    if (upper !== spanned) findSpans(data, upper, lower, width, ramps, spans);
    spanned = upper;
    for (let span = 0; span < spans.length; span += 2) {
      const from = spans[span];
      const to = spans[span + 1];
      const first = Math.min(ramps[from + 1], ramps[to - RAMP + 1]) >> 8;
      const last = Math.min(width - 1, (Math.max(ramps[from + 1], ramps[to - RAMP + 1]) >> 8) + 1);
      mixRows(data, upper, lower, position & 255, look.weight, line, first, last);
      stretchLine(line, ramps, from, to, target.data, (rows.start + row) * target.stride, look.additive);
    }
  }
}

/** Fills `spans` with the starts and ends of the runs of ramps that two source rows put anything in. */
function findSpans(
  data: Int32Array,
  upper: number,
  lower: number,
  width: number,
  ramps: Int32Array,
  spans: number[],
): void {
  const end = ramps.length - 1;
  spans.length = 0;
  let inside = false;
  for (let ramp = 0; ramp < end; ramp += RAMP) {
    const index = ramps[ramp + 1] >> 8;
    const next = index + 1 < width ? index + 1 : index;
    const filled = (data[upper + index] | data[upper + next] | data[lower + index] | data[lower + next]) !== 0;
    if (filled !== inside) spans.push(ramp);
    inside = filled;
  }
  if (inside) spans.push(end);
}

function mixRows(
  data: Int32Array,
  upper: number,
  lower: number,
  weight: number,
  opacity: number,
  line: Int32Array,
  first: number,
  last: number,
): void {
  for (let x = first; x <= last; x++) line[x] = mixPixels(data[upper + x], data[lower + x], weight);
  if (opacity < 256) for (let x = first; x <= last; x++) line[x] = scalePixel(line[x], opacity);
}

/** Under a rotation or a shear, each output pixel looks itself up through the inverse transform. */
function drawTurned(
  target: Target,
  source: Pixels,
  look: Look,
  left: number,
  top: number,
  unitX: number,
  unitY: number,
) {
  const { width, height, data } = source;
  const [a, b, c, d] = [target.a * unitX, target.b * unitX, target.c * unitY, target.d * unitY];
  const determinant = a * d - b * c;
  for (let y = target.top; y < target.bottom; y++) {
    for (let x = target.left; x < target.right; x++) {
      const u = (d * (x + 0.5 - left) - c * (y + 0.5 - top)) / determinant;
      const v = (a * (y + 0.5 - top) - b * (x + 0.5 - left)) / determinant;
      if (!(u >= 0 && v >= 0 && u < width && v < height)) continue;
      const across = sourcePosition(u, width, look.smooth);
      const down = sourcePosition(v, height, look.smooth);
      const upper = (down >> 8) * width + (across >> 8);
      const lower = down & 255 ? upper + width : upper;
      const next = across & 255 ? 1 : 0;
      const upperPixel = mixPixels(data[upper], data[upper + next], across & 255);
      const lowerPixel = mixPixels(data[lower], data[lower + next], across & 255);
      const pixel = scalePixel(mixPixels(upperPixel, lowerPixel, down & 255), look.weight);
      const at = y * target.stride + x;
      target.data[at] = look.additive ? addPixels(pixel, target.data[at]) : over(pixel, target.data[at]);
    }
  }
}
