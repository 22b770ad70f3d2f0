import { asDrawn, Changes } from "../lossy/changes.js";
import { Lzw } from "./lzw.js";

/** What a GIF shows, and the means to draw on it. It takes 16 bytes a pixel. */
export class Screen {
  readonly changes: Changes;
  readonly lzw: Lzw;
  /** Unchanged pixels since the last one drawn, up to the end of the last row. */
  #fillers = 0;

  constructor(width: number, height: number) {
    this.changes = new Changes(width, height);
    this.lzw = new Lzw(width * height);
  }

  /**
   * Feeds the box to the compressor, and notes what is then shown. `indices` has the symbol of each entry, and `tries`
   * is how many close colours may be tried in its place.
   */
  draw(data: Int32Array, indices: Uint8Array, smooth: number, tries: number): void {
    const { rowEnds, box, width } = this.changes;
    this.#fillers = 0;
    for (let y = box.top, from = 0; y < box.bottom; from = rowEnds[y++]) {
      this.#drawRow(data, indices, from, rowEnds[y], y * width + box.left, smooth, tries);
    }
    this.lzw.pushFillers(this.#fillers);
  }

  /** Draws the listed pixels from `from` to `to`, on the row of the box that starts at the pixel `start`. */
  readonly #drawRow = (
    data: Int32Array,
    indices: Uint8Array,
    from: number,
    to: number,
    start: number,
    smooth: number,
    tries: number,
  ): void => {
    const { positions, entries, tolerances, shown, source, box } = this.changes;
    const { lzw } = this;
    let next = start - this.#fillers;
    for (let k = from; k < to; k++) {
      const i = positions[k];
      if (i > next) lzw.pushFillers(i - next);
      next = i + 1;
      const pixel = data[i];
      const tolerance = tolerances[k];
      const color = lzw.push(indices[entries[k]], pixel, tolerance, tries);
      shown[i] = color;
      source[i] = asDrawn(pixel, color, tolerance, smooth);
    }
    this.#fillers = start + box.right - box.left - next;
  };
}
