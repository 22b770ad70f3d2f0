import { PixelLayer } from "motionsim";
import type { Range } from "../numerics/extent.js";
import type { Field } from "../numerics/field.js";
import type { ColorMap } from "./color-map.js";

const LEVELS = 256;

/** For each of `size` places along an axis, its four nearest cells and their Catmull-Rom weights. */
function cubicTaps(cells: number, size: number, wraps: boolean) {
  const [indices, weights] = [new Int32Array(4 * size), new Float64Array(4 * size)];
  for (let i = 0; i < size; i++) {
    const place = ((i + 0.5) * cells) / size - 0.5;
    const t = place - Math.floor(place);
    weights.set(
      [((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t].map((w) => w / 2),
      4 * i,
    );
    for (let tap = 0; tap < 4; tap++) {
      const cell = Math.floor(place) - 1 + tap;
      indices[4 * i + tap] = wraps ? (cell + 2 * cells) % cells : Math.max(0, Math.min(cells - 1, cell));
    }
  }
  return { indices, weights };
}

/**
 * A field in colour, at `detail` pixels a cell each way. The values are interpolated and then coloured, so an edge
 * between two colours stays sharp, where an enlarged picture would blur it. A NaN is transparent.
 */
export function fieldImage(field: Field, [low, high]: Range, colors: ColorMap, detail: number): PixelLayer {
  const { columns, rows, values } = field;
  const levels = new PixelLayer(LEVELS, 1);
  levels.fill((level) => colors.packed(level / (LEVELS - 1)));
  const table = levels.data;
  const scale = (LEVELS - 1) / (high - low);
  const pixelOf = (value: number) => {
    const level = (value - low) * scale + 0.5;
    return level >= LEVELS ? table[LEVELS - 1] : level >= 0 ? table[level | 0] : level < 0 ? table[0] : 0;
  };
  const image = new PixelLayer(Math.round(columns * detail), Math.round(rows * detail));
  const { width, height, data } = image;
  if (detail === 1) {
    for (let i = 0; i < data.length; i++) data[i] = pixelOf(values[i]);
    return image;
  }

  const across = cubicTaps(columns, width, field.edges === "wrap");
  const wide = new Float32Array(width * rows);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let tap = 0; tap < 4 * width; tap += 4) {
      let sum = 0;
      for (let k = tap; k < tap + 4; k++) sum += across.weights[k] * values[row * columns + across.indices[k]];
      // Less `low`, since 32 bits would lose a small range that is far from 0.
      wide[at++] = sum - low;
    }
  }
  const down = cubicTaps(rows, height, field.edges === "wrap");
  for (let y = 0, at = 0; y < height; y++) {
    const [a, b, c, d] = down.indices.subarray(4 * y, 4 * y + 4).map((row) => row * width);
    const [wa, wb, wc, wd] = down.weights.subarray(4 * y, 4 * y + 4);
    for (let x = 0; x < width; x++) {
      data[at++] = pixelOf(low + wa * wide[a + x] + wb * wide[b + x] + wc * wide[c + x] + wd * wide[d + x]);
    }
  }
  return image;
}
