import { bytesOf } from "../../base/bytes.js";
import type { Pixels } from "../../sim/scene.js";
import type { RawVideo } from "../format.js";
import { GROUP, isStill, pairsOf } from "../pixel-pairs.js";
import { evenSide } from "./even-size.js";

/** BT.709 luma in limited range; the weights are out of 65,536. */
const luma = (pixel: number): number =>
  (Math.imul(pixel & 255, 11966) +
    Math.imul((pixel >> 8) & 255, 40254) +
    Math.imul((pixel >> 16) & 255, 4064) +
    0x108000) >>
  16;

/**
 * Opaque frames as BT.709 limited-range 4:2:0, padded to an even size by repeating the last row and column.
 * Leaving this to ffmpeg would send 2.7 times the bytes through the pipe, to a converter that cannot skip the pixels that
 * have not changed, and that is only the same on every CPU in its slow mode.
 */
export class Yuv420 implements RawVideo {
  readonly pixelFormat = "yuv420p";
  readonly width: number;
  readonly height: number;
  readonly #previous: Int32Array;
  readonly #planes: Uint8Array;
  readonly #view: DataView;

  constructor(width: number, height: number) {
    this.width = evenSide(width);
    this.height = evenSide(height);
    // No opaque pixel is 0, so the first frame differs everywhere.
    this.#previous = new Int32Array(width * height);
    this.#planes = new Uint8Array(this.width * this.height * 1.5);
    this.#view = new DataView(this.#planes.buffer);
  }

  get bytes(): number {
    return this.#planes.length;
  }

  convert({ width, height, data }: Pixels): Uint8Array {
    const bytes = bytesOf(data);
    const previousBytes = bytesOf(this.#previous);
    const pairs = pairsOf(data);
    const previousPairs = pairsOf(this.#previous);
    for (let y = 0; y < height; y += 2) {
      const lower = Math.min(height - 1, y + 1) * width;
      const from = 4 * y * width;
      const to = 4 * (lower + width);
      if (bytes.compare(previousBytes, from, to, from, to) === 0) continue;
      this.#convertChanged(data, pairs, previousPairs, y, lower, width);
      bytes.copy(previousBytes, from, from, to);
    }
    return this.#planes;
  }

  /** Converts what has changed in row `y` and in the row that starts at `lower`. */
  #convertChanged(data: Int32Array, now: Float64Array, before: Float64Array, y: number, lower: number, width: number) {
    const upper = y * width;
    // At an odd width, pixels do not lie in pairs.
    const groupsEnd = width & 1 ? 0 : width - (width % GROUP);
    let from = 0;
    for (let x = 0; x < groupsEnd; x += GROUP) {
      if (!isStill(now, before, (upper + x) >> 1) || !isStill(now, before, (lower + x) >> 1)) continue;
      if (from < x) this.#convertSpan(data, y, lower, width, from, x);
      from = x + GROUP;
    }
    this.#convertSpan(data, y, lower, width, from, width);
  }

  #convertSpan(data: Int32Array, y: number, lower: number, width: number, from: number, to: number): void {
    const view = this.#view;
    const planes = this.#planes;
    const area = this.width * this.height;
    const upper = y * width;
    const upperLuma = y * this.width;
    const lowerLuma = upperLuma + this.width;
    const blueRow = area + (upperLuma >> 2);
    const redRow = blueRow + (area >> 2);
    for (let x = from; x < to; x += 2) {
      const next = x + 1 < width ? x + 1 : x;
      const a = data[upper + x];
      const b = data[upper + next];
      const c = data[lower + x];
      const d = data[lower + next];
      view.setUint16(upperLuma + x, luma(a) | (luma(b) << 8), true);
      view.setUint16(lowerLuma + x, luma(c) | (luma(d) << 8), true);
      const redBlue = ((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff)) | 0;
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
