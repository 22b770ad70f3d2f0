/** The side of a square of one colour that makes it a flat colour, and not one step of a glow or a gradient. */
const SIDE = 6;
const HALF = SIDE / 2;

const slotOf = (pixel: number): number => Math.imul(pixel, 0x9e3779b1) >>> 22;

/** Colours seen in flat areas. They are kept exact wherever they appear. */
export class Flats {
  readonly #colors = new Int32Array(1024);

  has(pixel: number): boolean {
    return this.#colors[slotOf(pixel)] === pixel;
  }

  /** Takes in the flat colours among some `positions` in one row. The few that it looks at meet every side of a square. */
  learn(data: Int32Array, width: number, positions: Int32Array, from: number, to: number): void {
    const last = data.length - 1;
    const reach = HALF * width;
    const stride = ((positions[from] / width) | 0) % SIDE === 0 ? 1 : SIDE;
    for (let k = from; k < to; k += stride) {
      const i = positions[k];
      const pixel = data[i];
      // Quick tests that most pixels of a glow fail.
      if (data[i < HALF ? i : i - HALF] !== pixel && data[i + HALF > last ? i : i + HALF] !== pixel) continue;
      if (data[i < reach ? i : i - reach] !== pixel && data[i + reach > last ? i : i + reach] !== pixel) continue;
      if (!this.has(pixel) && isInSquare(data, width, i)) this.#colors[slotOf(pixel)] = pixel;
    }
  }

  clear(): void {
    this.#colors.fill(0);
  }
}

function isInSquare(data: Int32Array, width: number, i: number): boolean {
  const pixel = data[i];
  const x = i % width;
  let left = 0;
  let up = 0;
  while (left < SIDE - 1 && left < x && data[i - left - 1] === pixel) left++;
  while (up < SIDE - 1 && i >= (up + 1) * width && data[i - (up + 1) * width] === pixel) up++;
  const corner = i - left - up * width;
  if (x - left + SIDE > width || corner + (SIDE - 1) * width >= data.length) return false;
  for (let start = corner + (SIDE - 1) * width; start >= corner; start -= width) {
    for (let at = start; at < start + SIDE; at++) if (data[at] !== pixel) return false;
  }
  return true;
}
