import type { Pixels } from "../sim/scene.js";
import { bytesOf } from "../sim/state-view.js";
import type { RawVideo } from "./video.js";

/** BT.709 luma in limited range; the weights are out of 65,536. */
const luma = (pixel: number): number =>
  (Math.imul(pixel & 255, 11966) +
    Math.imul((pixel >> 8) & 255, 40254) +
    Math.imul((pixel >> 16) & 255, 4064) +
    0x108000) >>
  16;

/**
 * Opaque frames as BT.709 limited-range 4:2:0, padded to an even size by repeating the last row and column.
 * ffmpeg's exact converter is several times slower, would need 2.7 times the bytes through the pipe, and cannot skip
 * the pixels that have not changed.
 */
export class Yuv420 implements RawVideo {
  readonly pixelFormat = "yuv420p";
  readonly width: number;
  readonly height: number;
  readonly #previous: Int32Array;
  readonly #planes: Uint8Array;
  readonly #copies: Uint8Array[];

  constructor(width: number, height: number) {
    this.width = width + (width & 1);
    this.height = height + (height & 1);
    // No opaque pixel is 0, so the first frame differs everywhere.
    this.#previous = new Int32Array(width * height);
    this.#planes = new Uint8Array(this.width * this.height * 1.5);
    this.#copies = [this.#planes.slice(), this.#planes.slice()];
  }

  convert({ width, height, data }: Pixels): Uint8Array {
    const [bytes, previousBytes] = [bytesOf(data), bytesOf(this.#previous)];
    for (let y = 0; y < height; y += 2) {
      const [from, to] = [4 * y * width, 4 * Math.min(height, y + 2) * width];
      if (bytes.compare(previousBytes, from, to, from, to) === 0) continue;
      this.#convertRows(data, y, y * width, Math.min(height - 1, y + 1) * width, width);
      bytes.copy(previousBytes, from, from, to);
    }
    const [copy] = this.#copies.reverse();
    copy.set(this.#planes);
    return copy;
  }

  /** Converts the changed blocks of the two rows that start at `upper` and `lower`. */
  #convertRows(data: Int32Array, y: number, upper: number, lower: number, width: number): void {
    const previous = this.#previous;
    const planes = this.#planes;
    const area = this.width * this.height;
    const upperLuma = y * this.width;
    const lowerLuma = upperLuma + this.width;
    const blueRow = area + (upperLuma >> 2);
    const redRow = blueRow + (area >> 2);
    for (let x = 0; x < width; x += 2) {
      const next = x + 1 < width ? x + 1 : x;
      const a = data[upper + x];
      const b = data[upper + next];
      const c = data[lower + x];
      const d = data[lower + next];
      const isSame =
        ((a ^ previous[upper + x]) |
          (b ^ previous[upper + next]) |
          (c ^ previous[lower + x]) |
          (d ^ previous[lower + next])) ===
        0;
      if (isSame) continue;
      planes[upperLuma + x] = luma(a);
      planes[upperLuma + x + 1] = luma(b);
      planes[lowerLuma + x] = luma(c);
      planes[lowerLuma + x + 1] = luma(d);
      const redBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
      const green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
      const red = redBlue & 0xffff;
      const blue = redBlue >> 16;
      planes[blueRow + (x >> 1)] =
        (Math.imul(blue, 28784) - Math.imul(red, 6596) - Math.imul(green, 22188) + 0x2020000) >> 18;
      planes[redRow + (x >> 1)] =
        (Math.imul(red, 28784) - Math.imul(green, 26145) - Math.imul(blue, 2639) + 0x2020000) >> 18;
    }
  }
}
