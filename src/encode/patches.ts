import { bytesOf } from "../base/bytes.js";
import type { Pixels } from "../sim/scene.js";
import { frameTime } from "../sim/timeline.js";
import type { EncoderSettings, Part } from "./format.js";

/** A rectangle of whole pixels. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A piece of a frame, which an animated image draws on the frame before. */
export interface Patch {
  x: number;
  y: number;
  pixels: Pixels;
  /** Whether what is there shows through its clear pixels. Otherwise it replaces its whole rectangle. */
  blends: boolean;
  /** The share of its pixels that are not clear, if it blends. */
  density?: number;
}

/** Stands for a frame that is the same as the last. */
export const NO_CHANGE: Patch = { x: 0, y: 0, pixels: { width: 1, height: 1, data: new Int32Array(1) }, blends: true };

export const wholePatch = (pixels: Pixels): Patch => ({ x: 0, y: 0, pixels, blends: false });

/** How long a frame is shown, in whole units of which a second has `perSecond`. Rounding never adds up over frames. */
export function frameDelay(index: number, { fps, frames, hold }: EncoderSettings, perSecond = 1000): number {
  const end = index + 1 + (index === frames - 1 ? hold : 0);
  return Math.round(perSecond * frameTime(end, fps)) - Math.round(perSecond * frameTime(index, fps));
}

/** Whether another part starts after this frame. */
export const endsPart = (index: number, { first, count }: Part, { frames }: EncoderSettings): boolean =>
  index === first + count - 1 && index < frames - 1;

/** The smallest area that holds every pixel in which a frame differs from `before`, if any does. */
export function changedArea(before: Int32Array, { width, height, data }: Pixels): Area | undefined {
  const [old, fresh] = [bytesOf(before), bytesOf(data)];
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, row = 0; y < height; y++, row += width) {
    if (!fresh.compare(old, 4 * row, 4 * (row + width), 4 * row, 4 * (row + width))) continue;
    top = Math.min(top, y);
    bottom = y + 1;
    for (let x = 0; x < left; x++) if (data[row + x] !== before[row + x]) left = x;
    for (let x = width; x > right; x--) if (data[row + x - 1] !== before[row + x - 1]) right = x;
  }
  return bottom ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
}

/** Widens an area to the lines of a grid, within a frame. */
export function snapArea(area: Area, grid: number, frame: Pixels): Area {
  const [x, y] = [area.x - (area.x % grid), area.y - (area.y % grid)];
  const end = (edge: number, limit: number) => Math.min(limit, Math.ceil(edge / grid) * grid);
  return {
    x,
    y,
    width: end(area.x + area.width, frame.width) - x,
    height: end(area.y + area.height, frame.height) - y,
  };
}

/** Cuts patches out of frames. Each is valid until the next is cut. */
export class PatchCutter {
  readonly #buffer: Int32Array;

  constructor(width: number, height: number) {
    this.#buffer = new Int32Array(width * height);
  }

  /** All of an area. */
  copy(frame: Pixels, { x, y, width, height }: Area): Patch {
    const data = this.#buffer.subarray(0, width * height);
    for (let row = 0, from = y * frame.width + x; row < height; row++, from += frame.width) {
      data.set(frame.data.subarray(from, from + width), row * width);
    }
    return { x, y, pixels: { width, height, data }, blends: false };
  }

  /** Only those pixels of an opaque frame's area that differ from `before`. The rest are clear, and cost almost nothing. */
  changes(before: Int32Array, frame: Pixels, { x, y, width, height }: Area): Patch {
    const data = this.#buffer.subarray(0, width * height);
    const source = frame.data;
    let changed = 0;
    data.fill(0);
    for (let row = 0; row < height; row++) {
      const from = (y + row) * frame.width + x;
      const shift = row * width - from;
      for (let i = from; i < from + width; i++) {
        if (source[i] === before[i]) continue;
        data[i + shift] = source[i];
        changed++;
      }
    }
    return { x, y, pixels: { width, height, data }, blends: true, density: changed / data.length };
  }
}
