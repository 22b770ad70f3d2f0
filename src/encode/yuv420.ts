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
 * Lists the blocks of two rows that have changed, and returns their number. It reads two pixels at once as a double.
 * Those of a bright blue or white read as NaN, and so always count as changed, which only costs time.
 */
function findChanged(
  now: Float64Array,
  before: Float64Array,
  upper: number,
  lower: number,
  length: number,
  blocks: Int32Array,
): number {
  let count = 0;
  for (let block = 0; block < length; block++) {
    if (now[upper + block] !== before[upper + block] || now[lower + block] !== before[lower + block])
      blocks[count++] = block;
  }
  return count;
}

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
  /** The 2 by 2 blocks of a row to convert. At an odd width, pixels do not lie in pairs, and it stays all of them. */
  readonly #blocks: Int32Array;

  constructor(width: number, height: number) {
    this.width = width + (width & 1);
    this.height = height + (height & 1);
    // No opaque pixel is 0, so the first frame differs everywhere.
    this.#previous = new Int32Array(width * height);
    this.#planes = new Uint8Array(this.width * this.height * 1.5);
    this.#blocks = Int32Array.from({ length: this.width / 2 }, (_, block) => block);
  }

  convert({ width, height, data }: Pixels): Uint8Array {
    const [bytes, previousBytes] = [bytesOf(data), bytesOf(this.#previous)];
    const [pairs, previousPairs] = [data, this.#previous].map(
      (pixels) => new Float64Array(pixels.buffer, pixels.byteOffset, pixels.length >> 1),
    );
    const isPaired = width % 2 === 0;
    for (let y = 0; y < height; y += 2) {
      const [upper, lower] = [y * width, Math.min(height - 1, y + 1) * width];
      const [from, to] = [4 * upper, 4 * (lower + width)];
      if (bytes.compare(previousBytes, from, to, from, to) === 0) continue;
      const count = isPaired
        ? findChanged(pairs, previousPairs, upper >> 1, lower >> 1, width >> 1, this.#blocks)
        : this.#blocks.length;
      this.#convertBlocks(data, y, upper, lower, width, count);
      bytes.copy(previousBytes, from, from, to);
    }
    return this.#planes;
  }

  /** Converts the first `count` of `#blocks` in the two rows that start at `upper` and `lower`. */
  #convertBlocks(data: Int32Array, y: number, upper: number, lower: number, width: number, count: number): void {
    const blocks = this.#blocks;
    const planes = this.#planes;
    const area = this.width * this.height;
    const upperLuma = y * this.width;
    const lowerLuma = upperLuma + this.width;
    const blueRow = area + (upperLuma >> 2);
    const redRow = blueRow + (area >> 2);
    for (let i = 0; i < count; i++) {
      const x = 2 * blocks[i];
      const next = x + 1 < width ? x + 1 : x;
      const a = data[upper + x];
      const b = data[upper + next];
      const c = data[lower + x];
      const d = data[lower + next];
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
