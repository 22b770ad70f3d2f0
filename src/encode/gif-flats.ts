import { isZero } from "./masks.js";

/** The side of a square of one colour that makes it a flat colour, and not one step of a glow or a gradient. */
const SIDE = 6;

const slotOf = (pixel: number): number => Math.imul(pixel, 0x9e3779b1) >>> 22;

/** Colours seen in flat areas. They are kept exact wherever they appear. */
export class Flats {
  readonly #colors = new Int32Array(1024);

  /** A quick test that most pixels of a glow fail. `contrast` is 0 where a pixel has its like both beside and above or below. */
  static mayStart(data: Int32Array, i: number, contrast: number): boolean {
    const before = data[Math.max(0, i - SIDE + 1)] ^ data[i];
    const after = data[Math.min(data.length - 1, i + SIDE - 1)] ^ data[i];
    return (isZero(before | contrast) | isZero(after | contrast)) !== 0;
  }

  has(pixel: number): boolean {
    return this.#colors[slotOf(pixel)] === pixel;
  }

  /** Takes in the colour at `i` if a flat square has its corner there, and tells whether it did. */
  learn(data: Int32Array, width: number, i: number): boolean {
    const pixel = data[i];
    const x = i % width;
    const left = x + 1 < width && data[i + 1] === pixel ? x : x - SIDE + 1;
    const top = i + width < data.length && data[i + width] === pixel ? i - x : i - x - (SIDE - 1) * width;
    if (left < 0 || left + SIDE > width || top < 0 || top + SIDE * width > data.length) return false;
    for (let start = top + (SIDE - 1) * width + left; start >= top; start -= width) {
      for (let at = start; at < start + SIDE; at++) if (data[at] !== pixel) return false;
    }
    this.#colors[slotOf(pixel)] = pixel;
    return true;
  }

  clear(): void {
    this.#colors.fill(0);
  }
}
