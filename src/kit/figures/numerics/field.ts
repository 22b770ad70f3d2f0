import { stateView, type Vec } from "motionsim";
import { checkCount } from "../check.js";
import { Extent } from "./extent.js";

export interface FieldOptions {
  /** Past an edge is the opposite edge (`wrap`), the edge's own value (`clamp`, which lets nothing out), or 0. */
  edges?: "wrap" | "clamp" | "zero";
}

const MOST_CELLS = 1 << 24;

/** A number for each cell of a grid: a temperature, a height, a concentration. Cell (x, y) is at the point (x, y). */
export class Field {
  readonly columns: number;
  readonly rows: number;
  readonly edges: "wrap" | "clamp" | "zero";
  /** Row by row, from the top left. */
  readonly values: Float64Array;
  /** The range of what `fill` has left in it, which keeps a plot's colour bar still. */
  readonly extent = new Extent();

  /** A field of zeros. Its edges are `clamp` by default. */
  constructor(columns: number, rows: number, { edges = "clamp" }: FieldOptions = {}) {
    checkCount("A field's columns", columns, MOST_CELLS);
    checkCount("A field's rows", rows, Math.floor(MOST_CELLS / columns));
    if (!["wrap", "clamp", "zero"].includes(edges)) {
      throw new RangeError(`A field's edges must be "wrap", "clamp" or "zero", not ${JSON.stringify(edges)}`);
    }
    this.columns = columns;
    this.rows = rows;
    this.edges = edges;
    this.values = new Float64Array(columns * rows);
  }

  /** Sets every cell to a number, or to what a rule gives for its column, row and index in `values`. */
  fill(rule: number | ((x: number, y: number, index: number) => number)): this {
    const { columns, rows, values } = this;
    if (typeof rule === "number") values.fill(rule);
    else for (let y = 0, i = 0; y < rows; y++) for (let x = 0; x < columns; x++, i++) values[i] = rule(x, y, i);
    this.extent.update(values);
    return this;
  }

  /** The value of the cell nearest to a point, which may be past an edge. */
  get(x: number, y: number): number {
    const column = this.inside(Math.round(x), this.columns);
    const row = this.inside(Math.round(y), this.rows);
    return column < 0 || row < 0 ? 0 : this.values[row * this.columns + column];
  }

  /** Sets the cell nearest to a point. Past an edge that does not wrap, it does nothing. */
  set(x: number, y: number, value: number): void {
    const [column, row] = [Math.round(x), Math.round(y)];
    if (this.edges !== "wrap" && !(column >= 0 && row >= 0 && column < this.columns && row < this.rows)) return;
    this.values[this.inside(row, this.rows) * this.columns + this.inside(column, this.columns)] = value;
  }

  /** The value at any point, interpolated between the four cells around it. */
  sample(x: number, y: number): number {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const along = (row: number) => this.get(left, row) * (left + 1 - x) + this.get(left + 1, row) * (x - left);
    return along(top) * (top + 1 - y) + along(top + 1) * (y - top);
  }

  /** The slope at any point, in values a cell. */
  gradient(x: number, y: number): Vec {
    return {
      x: (this.sample(x + 1, y) - this.sample(x - 1, y)) / 2,
      y: (this.sample(x, y + 1) - this.sample(x, y - 1)) / 2,
    };
  }

  /** For each cell, the sum of its four neighbours less four times itself. Give an array `into` to use it again. */
  laplacian(into: Float64Array = new Float64Array(this.values.length)): Float64Array {
    const { columns, rows, values } = this;
    if (into.length !== values.length || into === values) {
      throw new RangeError(`laplacian needs an array of its own, of ${values.length} numbers`);
    }
    for (let y = 1; y < rows - 1; y++) {
      for (let i = y * columns + 1, end = i + columns - 2; i < end; i++) {
        into[i] = values[i - 1] + values[i + 1] + values[i - columns] + values[i + columns] - 4 * values[i];
      }
    }
    for (let y = 0; y < rows; y++) {
      const stride = y === 0 || y === rows - 1 ? 1 : Math.max(1, columns - 1);
      for (let x = 0; x < columns; x += stride) {
        const around = this.get(x - 1, y) + this.get(x + 1, y) + this.get(x, y - 1) + this.get(x, y + 1);
        into[y * columns + x] = around - 4 * values[y * columns + x];
      }
    }
    return into;
  }

  [stateView]() {
    return { columns: this.columns, rows: this.rows, values: this.values };
  }

  /** The column or row that stands for one that may be past an edge, or -1 for none. */
  private inside(index: number, count: number): number {
    if (index >= 0 && index < count) return index;
    if (this.edges === "wrap") return ((index % count) + count) % count;
    return this.edges === "zero" ? -1 : index < 0 ? 0 : count - 1;
  }
}
