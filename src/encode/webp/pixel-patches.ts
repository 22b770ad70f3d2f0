import { straightPixel } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { EncoderSettings } from "../format.js";
import { asDrawn, Changes } from "../lossy/changes.js";
import { type Care, ErrorBudget } from "../lossy/error-budget.js";
import { Quantizer } from "../lossy/palette.js";
import { subtractBytes } from "../masks.js";
import { type Area, changedArea, NO_CHANGE, type Patch, PatchCutter, snapArea } from "../patches.js";
import { Bitstream } from "./bitstream.js";
import { type Picture, riffChunk } from "./chunks.js";
import { type Leeway, Matcher } from "./matches.js";

/** A frame starts on even coordinates. */
const GRID = 2;
/** The share of an area's pixels from which it is smaller to store them all, each against its neighbour. */
const DENSE = 0.4;
/** Colours in an approximate patch. More make each cost more bits than they save in error. */
const MOST_COLORS = 160;
/** The level above which whole frames are approximate too. */
const COARSE_LEVEL = 1.5;

/** The memory for pictures of one size. */
class Buffers {
  readonly matcher = new Matcher();
  readonly bitstream = new Bitstream();
  readonly quantizer = new Quantizer();
  readonly changes: Changes;
  readonly wanted: Int32Array;
  readonly tolerances: Uint16Array;
  readonly cutter: PatchCutter;
  readonly shownCutter: PatchCutter;

  constructor(width: number, height: number) {
    this.changes = new Changes(width, height);
    this.wanted = new Int32Array(width * height);
    this.tolerances = new Uint16Array(width * height);
    this.cutter = new PatchCutter(width, height);
    this.shownCutter = new PatchCutter(width, height);
  }
}

/** The last part's buffers. Left to the collector, those of many parts would pile up. */
let spare: Buffers | undefined;

/**
 * Stores frames pixel by pixel, in WebP's lossless format. As in a GIF, only the pixels that changed are drawn, and
 * they may be a little off where that saves bytes. The canvas's encoder cannot do that, and it rounds faint colours.
 */
export class PixelPatches {
  readonly #buffers: Buffers;
  readonly #transparent: boolean;
  readonly #isCoarse: boolean;
  /** Without one, every pixel is exact. */
  readonly #budget: ErrorBudget | undefined;

  /** `level` is that of an `ErrorBudget`. */
  constructor({ width, height, transparent }: EncoderSettings, level: number) {
    const fitting = spare?.changes.width === width && spare.changes.height === height ? spare : undefined;
    fitting?.changes.reset();
    this.#buffers = fitting ?? new Buffers(width, height);
    spare = undefined;
    this.#transparent = transparent;
    this.#isCoarse = level > COARSE_LEVEL;
    this.#budget = level && !transparent ? new ErrorBudget(this.#buffers.changes, level) : undefined;
  }

  /** Ends its use, and leaves its memory to the next part. */
  release(): void {
    spare = this.#buffers;
  }

  /** Takes a frame as shown, by other means and not exactly. */
  follow(frame: Pixels): void {
    if (!this.#budget) return;
    this.#buffers.changes.assume(frame);
    this.#budget.inherit(frame);
  }

  /** A whole frame. Still scenery stays on screen, so it is exact unless bytes are short. */
  whole(frame: Pixels): Picture {
    if (this.#budget && this.#isCoarse) {
      this.#buffers.changes.reset();
      return this.#approximate(frame, this.#budget, "careful");
    }
    const { source, shown } = this.#buffers.changes;
    if (this.#budget) for (const known of [source, shown]) known.set(frame.data);
    return this.#predicted(frame, { x: 0, y: 0, width: frame.width, height: frame.height });
  }

  /** What turns the frame `before` into this one. */
  patch(frame: Pixels, before: Int32Array, care: Care): Picture {
    if (this.#budget) return this.#approximate(frame, this.#budget, care);
    const changed = changedArea(before, frame);
    if (!changed) return this.unchanged();
    const area = snapArea(changed, GRID, frame);
    // Blending cannot make a pixel clearer than it was.
    const patch = this.#transparent ? undefined : this.#buffers.cutter.changes(before, frame, area);
    return patch && (patch.density ?? 1) < DENSE ? this.#store(patch, false) : this.#predicted(frame, area);
  }

  unchanged(): Picture {
    return this.#store(NO_CHANGE, false);
  }

  /** All of an area, as the differences between neighbours. */
  #predicted(frame: Pixels, { x, y, width, height }: Area): Picture {
    const data = this.#buffers.wanted.subarray(0, width * height);
    for (let row = 0, above = 0xff000000 | 0; row < height; row++) {
      const from = (y + row) * frame.width + x;
      subtractLeft(frame.data.subarray(from, from + width), above, data, row * width);
      above = straightPixel(frame.data[from]);
    }
    return this.#store({ x, y, pixels: { width, height, data }, blends: false }, true);
  }

  #approximate(frame: Pixels, budget: ErrorBudget, care: Care): Picture {
    const { changes, quantizer, cutter, shownCutter, tolerances } = this.#buffers;
    const { smooth } = budget.listChanges(frame, care);
    if (!changes.count) return this.unchanged();
    const { left, top, right, bottom } = changes.box;
    const area = snapArea({ x: left, y: top, width: right - left, height: bottom - top }, GRID, frame);
    const { x, y, width, height } = area;
    // The format needs no palette, but colours that come again are found in its cache.
    const palette = Int32Array.from(quantizer.choose(changes.histogram, MOST_COLORS, false));
    const data = this.#buffers.wanted.subarray(0, width * height).fill(0);
    tolerances.fill(0, 0, data.length);
    const shiftOf = (row: number) => (row - y) * width - row * frame.width - x;
    for (let row = top, from = 0; row < bottom; from = changes.rowEnds[row++]) {
      this.#placeRow(palette, from, changes.rowEnds[row], shiftOf(row));
    }
    const { data: source } = cutter.copy(frame, area).pixels;
    const { data: under } = shownCutter.copy({ ...frame, data: changes.shown }, area).pixels;
    const patch = { x, y, pixels: { width, height, data }, blends: true };
    const picture = this.#store(patch, false, { source, tolerances, under });
    for (let row = 0; row < height; row++) this.#noteRow(source, row * width, width, shiftOf(y + row), smooth);
    if (care === "usual") budget.review(frame);
    return picture;
  }

  /** Puts the listed pixels from `from` to `to` in the patch, where each lies `shift` further on than in the frame. */
  #placeRow(palette: Int32Array, from: number, to: number, shift: number): void {
    const { changes, quantizer, wanted, tolerances } = this.#buffers;
    for (let k = from; k < to; k++) {
      const at = changes.positions[k] + shift;
      wanted[at] = palette[quantizer.indices[changes.entries[k]]];
      tolerances[at] = changes.tolerances[k];
    }
  }

  /** Notes what a row of the patch shows. A match may have drawn pixels that were not listed. */
  #noteRow(source: Int32Array, start: number, width: number, shift: number, smooth: number): void {
    const { changes, wanted, tolerances } = this.#buffers;
    for (let at = start; at < start + width; at++) {
      const color = wanted[at];
      if (color === 0) continue;
      changes.shown[at - shift] = color;
      // An unlisted pixel has no tolerance here, and may still be far off.
      changes.source[at - shift] = asDrawn(source[at], color, tolerances[at] || smooth + 1, smooth);
    }
  }

  #store({ x, y, pixels, blends }: Patch, isPredicted: boolean, leeway?: Leeway): Picture {
    const { matcher, bitstream } = this.#buffers;
    const { width, height, data } = pixels;
    const bytes = bitstream.write(pixels, matcher.find(data, width, leeway), isPredicted);
    return { x, y, width, height, blends, chunks: riffChunk("VP8L", bytes) };
  }
}

/** Writes each pixel of a row, with straight alpha, less the one before it. */
function subtractLeft(row: Int32Array, before: number, target: Int32Array, start: number): void {
  for (let x = 0, left = before; x < row.length; x++) {
    const pixel = straightPixel(row[x]);
    target[start + x] = subtractBytes(pixel, left);
    left = pixel;
  }
}
