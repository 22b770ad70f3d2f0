// Image data has one pixel to a unit, and a unit is a block of the canvas's pixels: those whose centres lie in it.
// Reading averages each block and writing fills it, so what was written reads back exactly at any scale from 1 up.

/** Where `count` units from `first` on begin and end along one axis, in pixels, kept between `min` and `max`. */
export function blockEdges(first: number, count: number, scale: number, offset: number, min: number, max: number) {
  const edges = new Int32Array(count + 1);
  for (let i = 0; i <= count; i++) edges[i] = Math.max(min, Math.min(max, Math.round((first + i) * scale + offset)));
  return edges;
}

/** A rectangle of units, and the pixels that it covers, row by row. */
export interface Blocks {
  columns: Int32Array;
  rows: Int32Array;
  pixels: Int32Array;
}

export const spanOf = (edges: Int32Array): number => edges[edges.length - 1] - edges[0];

/** The mean of one block of pixels with straight alpha. Below scale 1, an empty block takes the pixel beside it. */
function average({ columns, rows, pixels }: Blocks, column: number, row: number): number {
  const stride = spanOf(columns);
  const left = Math.min(columns[column] - columns[0], stride - 1);
  const top = Math.min(rows[row] - rows[0], spanOf(rows) - 1);
  const right = Math.max(left + 1, columns[column + 1] - columns[0]);
  const bottom = Math.max(top + 1, rows[row + 1] - rows[0]);
  const first = pixels[top * stride + left];
  let differences = 0;
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) differences |= pixels[y * stride + x] ^ first;
  if (differences === 0) return first;

  let [red, green, blue, coverage] = [0, 0, 0, 0];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const pixel = pixels[y * stride + x];
      const alpha = pixel >>> 24;
      red += (pixel & 255) * alpha;
      green += ((pixel >> 8) & 255) * alpha;
      blue += ((pixel >> 16) & 255) * alpha;
      coverage += alpha;
    }
  }
  const alpha = (coverage / ((right - left) * (bottom - top)) + 0.5) | 0;
  if (alpha === 0) return 0;
  return (alpha << 24) | ((blue / coverage + 0.5) << 16) | ((green / coverage + 0.5) << 8) | (red / coverage + 0.5);
}

/** Writes the mean of each block to `units`, whose rows are `stride` apart. */
export function averageBlocks(blocks: Blocks, units: Int32Array, stride: number): void {
  for (let row = 0; row < blocks.rows.length - 1; row++) {
    for (let column = 0; column < blocks.columns.length - 1; column++) {
      units[row * stride + column] = average(blocks, column, row);
    }
  }
}

/** Fills each block with its pixel of `units`. */
export function fillBlocks({ columns, rows, pixels }: Blocks, units: Int32Array, stride: number): void {
  const width = spanOf(columns);
  for (let row = 0; row < rows.length - 1; row++) {
    const [start, end] = [(rows[row] - rows[0]) * width, (rows[row + 1] - rows[0]) * width];
    if (start === end) continue;
    for (let column = 0, at = start; column < columns.length - 1; column++) {
      const pixel = units[row * stride + column];
      for (const stop = start + columns[column + 1] - columns[0]; at < stop; at++) pixels[at] = pixel;
    }
    for (let at = start + width; at < end; at += width) pixels.copyWithin(at, start, start + width);
  }
}

/**
 * Fills the blocks whose mean differs from their pixel of `units`, so that reading and writing back keeps a drawing
 * sharp. Returns whether any block is left that is not of one colour.
 */
export function fillChangedBlocks(blocks: Blocks, units: Int32Array, stride: number): boolean {
  const { columns, rows, pixels } = blocks;
  const width = spanOf(columns);
  let detail = 0;
  for (let row = 0; row < rows.length - 1; row++) {
    for (let column = 0; column < columns.length - 1; column++) {
      const pixel = units[row * stride + column];
      const isKept = average(blocks, column, row) === pixel;
      for (let y = rows[row] - rows[0]; y < rows[row + 1] - rows[0]; y++) {
        const start = y * width - columns[0];
        for (let at = start + columns[column]; at < start + columns[column + 1]; at++) {
          if (isKept) detail |= pixels[at] ^ pixel;
          else pixels[at] = pixel;
        }
      }
    }
  }
  return detail !== 0;
}
