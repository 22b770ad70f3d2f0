import type { Rectangle } from "./embed.js";

type Size = Pick<Rectangle, "width" | "height">;

/** How a grid's cells are arranged. Lengths are whole stage units. */
export interface GridShape {
  count: number;
  columns: number;
  /** Between cells, and around them. */
  gap: number;
  /** The height of the strip above each cell; 0 without labels. */
  label: number;
}

/** The columns that leave few places empty and bring a grid near the shape of a screen. */
export function bestColumns(count: number, cellAspect: number): number {
  const cost = (columns: number) => {
    const rows = Math.ceil(count / columns);
    return Math.abs(Math.log((columns * cellAspect) / rows / 2)) + (3 * (rows * columns - count)) / count;
  };
  return Array.from({ length: count }, (_, i) => i + 1).reduce((best, next) => (cost(next) < cost(best) ? next : best));
}

/** The size of a grid whose cells are `cell`. */
export function gridSize({ count, columns, gap, label }: GridShape, cell: Size): Size {
  const rows = Math.ceil(count / columns);
  return { width: columns * (cell.width + gap) + gap, height: rows * (cell.height + label + gap) + gap };
}

/** The largest cell, of any shape, with which a grid fits in `room`. */
export function largestCell({ count, columns, gap, label }: GridShape, room: Size): Size {
  const rows = Math.ceil(count / columns);
  return {
    width: Math.floor((room.width - gap) / columns - gap),
    height: Math.floor((room.height - gap) / rows - gap - label),
  };
}

/** Where each cell lies, row by row, when the grid is in the centre of `room`. */
export function placeCells(shape: GridShape, cell: Size, room: Size): Rectangle[] {
  const { count, columns, gap, label } = shape;
  const { width, height } = gridSize(shape, cell);
  const [left, top] = [Math.floor((room.width - width) / 2), Math.floor((room.height - height) / 2)];
  return Array.from({ length: count }, (_, index) => ({
    x: left + gap + (index % columns) * (cell.width + gap),
    y: top + gap + label + Math.floor(index / columns) * (cell.height + label + gap),
    width: cell.width,
    height: cell.height,
  }));
}

/** A gap and a label's height that suit a picture of this size. */
export function gridSpacing({ width, height }: Size): Pick<GridShape, "gap" | "label"> {
  const side = Math.sqrt(width * height);
  return { gap: 2 * Math.max(1, Math.round(side / 280)), label: 2 * Math.max(8, Math.round(side / 48)) };
}
