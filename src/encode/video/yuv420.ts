import { bytesOf } from "../../base/bytes.js";
import type { Pixels } from "../../sim/scene.js";
import type { RawVideo } from "../format.js";
import { isBelow } from "../masks.js";
import { GROUP, isStill, pairsOf } from "../pixel-pairs.js";
import { evenSide } from "./even-size.js";

const RED_BLUE = 0xff00ff;
const GREEN = 0xff00;

/** BT.709 luma in limited range. One product weighs red and blue, by 187 and 63 out of 1,024, and sums them in its upper half. */
const luma = (pixel: number): number =>
  ((Math.imul(pixel & RED_BLUE, (187 << 16) | 63) >>> 2) + Math.imul(pixel & GREEN, 40284) + 0x10800000) >>> 24;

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

  /** Converts what has changed in row `y` and in the row that starts at `lower`. `| 0` spares V8 a check for overflow. */
  #convertChanged(data: Int32Array, now: Float64Array, before: Float64Array, y: number, lower: number, width: number) {
    const view = this.#view;
    const planes = this.#planes;
    const area = this.width * this.height;
    const upper = y * width;
    const upperLuma = y * this.width;
    const lowerLuma = upperLuma + this.width;
    const blueRow = area + (upperLuma >> 2);
    const redRow = blueRow + (area >> 2);
    // At an odd width, pixels do not lie in pairs.
    const groupsEnd = width & 1 ? 0 : width - (width % GROUP);
    for (let from = 0; from < width; from += GROUP) {
      if (from < groupsEnd && isStill(now, before, (upper + from) >> 1) && isStill(now, before, (lower + from) >> 1))
        continue;
      for (let x = from, to = Math.min(width, from + GROUP); x < to; x = (x + 2) | 0) {
        const next = (x - isBelow(x + 1, width)) | 0;
        const a = data[(upper + x) | 0];
        const b = data[(upper + next) | 0];
        const c = data[(lower + x) | 0];
        const d = data[(lower + next) | 0];
        view.setUint16((upperLuma + x) | 0, luma(a) | (luma(b) << 8), true);
        view.setUint16((lowerLuma + x) | 0, luma(c) | (luma(d) << 8), true);
        const redBlue = ((a & RED_BLUE) + (b & RED_BLUE) + (c & RED_BLUE) + (d & RED_BLUE)) | 0;
        const green = ((a & GREEN) + (b & GREEN) + (c & GREEN) + (d & GREEN)) >> 8;
        // The three weights of each chroma sum to 0, so green is taken from the other two.
        const red = ((redBlue & 0xffff) - green) | 0;
        const blue = ((redBlue >> 16) - green) | 0;
        planes[(blueRow + (x >> 1)) | 0] = (Math.imul(blue, 28784) - Math.imul(red, 6596) + 0x2020000) >> 18;
        planes[(redRow + (x >> 1)) | 0] = (Math.imul(red, 28784) - Math.imul(blue, 2639) + 0x2020000) >> 18;
      }
    }
  }
}
