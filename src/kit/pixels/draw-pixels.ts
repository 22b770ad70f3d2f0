import type { Context2D, Pixels } from "../../sim/scene.js";
import { addPixels, type Blend, isAdditive, mixPixels, over, scalePixel, weightOf } from "./blend.js";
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

/** How each pixel along one axis of the output reads the source. */
interface Taps {
  /** The first output pixel. */
  start: number;
  /** For each output pixel: a source pixel, and the weight, out of 256, of the one after it. */
  indices: Int32Array;
  weights: Int32Array;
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
  const look = { additive: isAdditive(blend), smooth, weight: weightOf(opacity * target.opacity) };
  const { a, b, c, d, e, f } = target;
  const [left, top] = [a * x + c * y + e, b * x + d * y + f];
  if (b !== 0 || c !== 0) drawTurned(target, source, look, left, top, width / source.width, height / source.height);
  else {
    const columns = tapsOf(left, a * width, source.width, target.left, target.right, smooth);
    drawUpright(
      target,
      source,
      look,
      columns,
      tapsOf(top, d * height, source.height, target.top, target.bottom, smooth),
    );
  }
}

/** A position in the source, in 256ths of a pixel from the centre of its first pixel. */
function sourcePosition(position: number, count: number, smooth: boolean): number {
  return Math.max(
    0,
    Math.min(256 * (count - 1), smooth ? Math.round(256 * position - 128) : 256 * Math.floor(position)),
  );
}

/** The taps for `count` source pixels laid over `length` output pixels (negative to mirror) from `origin`. */
function tapsOf(origin: number, length: number, count: number, min: number, max: number, smooth: boolean): Taps {
  const start = Math.max(min, Math.round(Math.min(origin, origin + length)));
  const end = Math.min(max, Math.round(Math.max(origin, origin + length)));
  const indices = new Int32Array(end > start ? end - start : 0);
  const weights = new Int32Array(indices.length);
  for (let i = 0; i < indices.length; i++) {
    const position = sourcePosition(((start + i + 0.5 - origin) * count) / length, count, smooth);
    indices[i] = position >> 8;
    weights[i] = position & 255;
  }
  return { start: start | 0, indices, weights };
}

/** Each output row mixes two source rows into one line, and stretches the parts of it that are not transparent. */
function drawUpright(target: Target, { width, height, data }: Pixels, look: Look, columns: Taps, rows: Taps): void {
  const line = new Int32Array(width + 1);
  const spans: number[] = [];
  for (let row = 0; row < rows.indices.length; row++) {
    const upper = rows.indices[row] * width;
    const lower = Math.min(rows.indices[row] + 1, height - 1) * width;
    if (row === 0 || rows.indices[row] !== rows.indices[row - 1]) findSpans(data, upper, lower, width, columns, spans);
    const start = (rows.start + row) * target.stride + columns.start;
    for (let span = 0; span < spans.length; span += 2) {
      const from = spans[span];
      const to = spans[span + 1];
      const first = Math.min(columns.indices[from], columns.indices[to - 1]);
      const last = Math.min(width - 1, Math.max(columns.indices[from], columns.indices[to - 1]) + 1);
      mixRows(data, upper, lower, rows.weights[row], look.weight, line, first, last);
      if (look.additive) addLine(line, columns, from, to, target.data, start);
      else paintLine(line, columns, from, to, target.data, start);
    }
  }
}

/** Fills `spans` with the starts and ends of the runs of output columns that two source rows put anything in. */
function findSpans(
  data: Int32Array,
  upper: number,
  lower: number,
  width: number,
  columns: Taps,
  spans: number[],
): void {
  const { indices } = columns;
  spans.length = 0;
  let index = -1;
  let inside = false;
  for (let column = 0; column < indices.length; column++) {
    if (indices[column] === index) continue;
    index = indices[column];
    const next = index + 1 < width ? index + 1 : index;
    const filled = (data[upper + index] | data[upper + next] | data[lower + index] | data[lower + next]) !== 0;
    if (filled !== inside) spans.push(column);
    inside = filled;
  }
  if (inside) spans.push(indices.length);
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

function addLine(line: Int32Array, columns: Taps, from: number, to: number, frame: Int32Array, start: number): void {
  const { indices, weights } = columns;
  for (let column = from; column < to; column++) {
    const index = indices[column];
    const at = (start + column) | 0;
    frame[at] = addPixels(frame[at], mixPixels(line[index], line[(index + 1) | 0], weights[column]));
  }
}

function paintLine(line: Int32Array, columns: Taps, from: number, to: number, frame: Int32Array, start: number): void {
  const { indices, weights } = columns;
  for (let column = from; column < to; column++) {
    const index = indices[column];
    const at = (start + column) | 0;
    const pixel = mixPixels(line[index], line[(index + 1) | 0], weights[column]);
    frame[at] = pixel >> 24 === -1 ? pixel : over(pixel, frame[at]);
  }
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
