import { type Box, levelsAt } from "../difference.js";
import type { Image } from "../image.js";

/** Differing pixels that lie near each other. */
export interface Cluster extends Box {
  pixels: number;
  /** The largest difference, and the first pixel that has it. */
  levels: number;
  peak: { x: number; y: number };
}

export const MOST_CLUSTERS = 8;
/** Pixels. Differences in squares of this side that touch are one cluster. */
const CELL = 16;

function joined(a: Cluster | undefined, b: Cluster): Cluster {
  if (!a) return b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [width, height] = [Math.max(a.x + a.width, b.x + b.width) - x, Math.max(a.y + a.height, b.y + b.height) - y];
  const { levels, peak } = b.levels > a.levels ? b : a;
  return { x, y, width, height, pixels: a.pixels + b.pixels, levels, peak };
}

function cellAt(expected: Image, actual: Image, tolerance: number, left: number, top: number): Cluster | undefined {
  let [pixels, levels, fromX, fromY, toX, toY, peak] = [0, 0, Infinity, Infinity, 0, 0, { x: 0, y: 0 }];
  for (let y = top; y < Math.min(top + CELL, actual.height); y++) {
    for (let x = left; x < Math.min(left + CELL, actual.width); x++) {
      const here = levelsAt(expected.data, actual.data, 4 * (y * actual.width + x));
      if (here <= tolerance) continue;
      if (here > levels) [levels, peak] = [here, { x, y }];
      pixels++;
      fromX = Math.min(fromX, x);
      fromY = Math.min(fromY, y);
      toX = Math.max(toX, x);
      toY = y;
    }
  }
  return pixels
    ? { x: fromX, y: fromY, width: toX - fromX + 1, height: toY - fromY + 1, pixels, levels, peak }
    : undefined;
}

/** Joins the cells that lie in the same or in touching squares of `side` pixels. */
function joinNeighbours(cells: Cluster[], side: number): Cluster[] {
  // Squares are numbered row by row, with rows longer than those of any image.
  const ROW = 1 << 16;
  const squares = new Map<number, Cluster>();
  for (const cell of cells) {
    const square = Math.floor(cell.y / side) * ROW + Math.floor(cell.x / side);
    squares.set(square, joined(squares.get(square), cell));
  }
  const clusters: Cluster[] = [];
  for (let [first, cluster] of squares) {
    squares.delete(first);
    const reached = [first];
    for (const square of reached) {
      for (const step of [-ROW - 1, -ROW, 1 - ROW, -1, 1, ROW - 1, ROW, ROW + 1]) {
        const neighbour = squares.get(square + step);
        if (!neighbour) continue;
        squares.delete(square + step);
        reached.push(square + step);
        cluster = joined(cluster, neighbour);
      }
    }
    clusters.push(cluster);
  }
  return clusters;
}

/** A few clusters that cover every pixel beyond the tolerance in two images of one size, the largest first. */
export function findClusters(expected: Image, actual: Image, tolerance: number): Cluster[] {
  const cells: Cluster[] = [];
  for (let top = 0; top < actual.height; top += CELL) {
    for (let left = 0; left < actual.width; left += CELL) {
      const cell = cellAt(expected, actual, tolerance, left, top);
      if (cell) cells.push(cell);
    }
  }
  for (let side = CELL; ; side *= 2) {
    const clusters = joinNeighbours(cells, side);
    if (clusters.length <= MOST_CLUSTERS) return clusters.sort((a, b) => b.pixels - a.pixels);
  }
}
