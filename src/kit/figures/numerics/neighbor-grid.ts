import { checkPositive } from "../check.js";

/** Points as one array for each coordinate. `Discs`, `Linkage` and the kit's particles all are. */
export interface Points {
  /** Default: the length of `x`. */
  readonly count?: number;
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
}

/** Points that are spread wider than this many cells each share cells, so that one far away costs nothing. */
const MOST_CELLS_A_POINT = 4;

/**
 * Finds the points that are within `reach` of each other, in a time that grows with their number and not its square.
 * It holds the places that the points had when it was made, so make one for each step.
 */
export class NeighborGrid {
  readonly reach: number;
  private readonly columns: number;
  private readonly rows: number;
  /** Cell by cell, row by row: where each cell's points start in the arrays below. */
  private readonly starts: Int32Array;
  /** The points' indices and places, in the order of their cells. */
  private readonly order: Int32Array;
  private readonly x: Float64Array;
  private readonly y: Float64Array;

  constructor(points: Points | readonly { x: number; y: number }[], reach: number) {
    checkPositive("A NeighborGrid's reach", reach);
    const {
      x,
      y,
      count = x.length,
    }: Points = "x" in points ? points : { x: points.map(({ x }) => x), y: points.map(({ y }) => y) };
    this.reach = reach;
    const across = spread(x, count) / reach + 2;
    const down = spread(y, count) / reach + 2;
    const most = MOST_CELLS_A_POINT * count;
    // With fewer than three, a cell would be its own neighbour on both sides.
    this.columns = Math.max(3, Math.floor(Math.min(across, most / Math.min(down, Math.sqrt(most + 1)))));
    this.rows = Math.max(3, Math.floor(Math.min(down, most / this.columns)));
    this.starts = new Int32Array(this.columns * this.rows + 1);
    this.order = new Int32Array(count);
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.sort(x, y, count);
  }

  /** Calls `visit` once for each pair of points that are less than `reach` apart, with their indices. */
  forEachPair(visit: (first: number, second: number) => void): void {
    const { columns, rows, starts, order, x, y } = this;
    const limit = this.reach * this.reach;
    const compare = (at: number, from: number, to: number) => {
      for (let other = from; other < to; other++) {
        const dx = x[other] - x[at];
        const dy = y[other] - y[at];
        if (dx * dx + dy * dy < limit) visit(order[at], order[other]);
      }
    };
    for (let row = 0; row < rows; row++) {
      const [here, below] = [row * columns, ((row + 1) % rows) * columns];
      // Each cell is compared with itself, the next in its row, and the three below.
      for (let column = 0, at = starts[here]; at < starts[here + columns]; at++) {
        while (at >= starts[here + column + 1]) column++;
        const last = Math.min(column + 2, columns);
        compare(at, at + 1, starts[here + last]);
        compare(at, starts[below + Math.max(column - 1, 0)], starts[below + last]);
        if (column === 0) compare(at, starts[below + columns - 1], starts[below + columns]);
        else if (column === columns - 1) {
          compare(at, starts[here], starts[here + 1]);
          compare(at, starts[below], starts[below + 1]);
        }
      }
    }
  }

  /** The indices of the points that are less than `reach` from a place, a point that is at that place included. */
  near(place: { x: number; y: number }): number[] {
    const { columns, rows, starts, order, x, y, reach } = this;
    const [column, row] = [cellOf(place.x / reach, columns), cellOf(place.y / reach, rows)];
    const found: number[] = [];
    for (let i = 0; i < 9; i++) {
      const cell =
        ((row + rows - 1 + Math.floor(i / 3)) % rows) * columns + ((column + columns - 1 + (i % 3)) % columns);
      for (let at = starts[cell]; at < starts[cell + 1]; at++) {
        const dx = x[at] - place.x;
        const dy = y[at] - place.y;
        if (dx * dx + dy * dy < reach * reach) found.push(order[at]);
      }
    }
    return found;
  }

  /** A counting sort by cell. */
  private sort(x: ArrayLike<number>, y: ArrayLike<number>, count: number): void {
    const { columns, rows, starts, order, reach } = this;
    const cells = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      cells[i] = cellOf(y[i] / reach, rows) * columns + cellOf(x[i] / reach, columns);
      starts[cells[i]]++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = count - 1; i >= 0; i--) {
      const at = --starts[cells[i]];
      order[at] = i;
      this.x[at] = x[i];
      this.y[at] = y[i];
    }
  }
}

/** The column or row of a place in cell widths. The grid repeats, so every place has one. */
function cellOf(place: number, cells: number): number {
  if (place >= 0 && place < cells) return place | 0;
  const cell = Math.floor(place) % cells;
  return (cell < 0 ? cell + cells : cell) | 0;
}

function spread(values: ArrayLike<number>, count: number): number {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < count; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return high > low ? high - low : 0;
}
