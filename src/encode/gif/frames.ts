import type { Pixels } from "../../sim/scene.js";
import type { EncoderSettings } from "../format.js";
import type { Changes } from "../lossy/changes.js";
import { colorDistance } from "../lossy/color-distance.js";
import { type Care, ErrorBudget, STANDARD_LEEWAY, sampleStride } from "../lossy/error-budget.js";
import { EXACT } from "../lossy/histogram.js";
import { Quantizer } from "../lossy/palette.js";
import { ditherEntries } from "./dither.js";
import { Screen } from "./screen.js";

/** One frame of a GIF, drawn over those before it. */
export interface GifImage {
  box: Changes["box"];
  /** Its colours. The index after the last one is transparent. */
  palette: readonly number[];
  symbolBits: number;
  data: Buffer;
}

const LOSSY_BY_QUALITY = { draft: 60, standard: 30, high: 0 };

/** The tolerance up to which a pixel is smooth enough to show bands. */
const BANDING_TOLERANCE = 24 * STANDARD_LEEWAY.smooth;
/** What dithering the first frame multiplies its error by, roughly. */
const DITHER_COST = 1.4;
/** Extensions of a string that are tried for a close colour. More find almost nothing. */
const TRIES = 12;
const AS_THEY_ARE = Uint8Array.from({ length: 256 }, (_, symbol) => symbol);

/** The last part's screen. Left to the collector, those of many parts would pile up. */
let spare: Screen | undefined;

/**
 * Encodes each frame as only the pixels that changed, with a palette of just the colours that those need.
 * It keeps no frames but the last: libraries and ffmpeg's filters hold them all, and take several times as long.
 */
export class GifFrames {
  readonly #changes: Changes;
  readonly #screen: Screen;
  readonly #quantizer = new Quantizer();
  readonly #budget: ErrorBudget;
  readonly #dither: boolean;
  readonly #fixedPalette: readonly number[] | undefined;

  constructor({ width, height, encoding }: EncoderSettings, fixedPalette?: readonly number[]) {
    const { lossy, quality, squeeze, dither } = encoding;
    this.#screen =
      spare?.changes.width === width && spare.changes.height === height ? spare : new Screen(width, height);
    this.#changes = this.#screen.changes;
    if (this.#screen === spare) this.#changes.reset();
    spare = undefined;
    this.#dither = dither;
    this.#fixedPalette = fixedPalette;
    const level = (lossy ?? LOSSY_BY_QUALITY[quality]) / LOSSY_BY_QUALITY.standard + 0.5 * squeeze;
    this.#budget = new ErrorBudget(this.#changes, level);
  }

  /** Takes a frame as already shown by an earlier part, and estimates the error that it is shown with. */
  follow(pixels: Pixels): void {
    const { histogram } = this.#changes;
    const { data } = pixels;
    this.#changes.assume(pixels);
    for (let i = 0, stride = sampleStride(data); i < data.length; i += stride) histogram.add(data[i], EXACT, 0);
    const palette = this.#choosePalette(true);
    let error = 0;
    for (let entry = 0; entry < histogram.size; entry++) {
      error += histogram.count(entry) * colorDistance(histogram.color(entry), palette[this.#quantizer.indices[entry]]);
    }
    this.#budget.inherit(pixels, DITHER_COST * error);
  }

  /** Ends its use, and leaves its memory to the next part. */
  release(): void {
    spare = this.#screen;
  }

  /** Takes the screen as cleared. */
  clear(): void {
    this.#changes.source.fill(0);
    this.#changes.shown.fill(0);
  }

  /** Pixels of 0 are left as they are. */
  encode(pixels: Pixels, care: Care): GifImage {
    const { smooth, isExact } = this.#budget.listChanges(pixels, care);
    const palette = this.#choosePalette(isExact);
    const symbolBits = this.#screen.lzw.begin(palette);
    this.#draw(pixels, palette, smooth, care === "exact");
    if (care === "usual") this.#budget.review(pixels);
    return { box: this.#changes.box, palette, symbolBits, data: this.#screen.lzw.finish() };
  }

  #choosePalette(isExact: boolean): readonly number[] {
    if (!this.#fixedPalette) return this.#quantizer.choose(this.#changes.histogram, 255, isExact);
    this.#quantizer.match(this.#changes.histogram, this.#fixedPalette);
    return this.#fixedPalette;
  }

  #draw({ data }: Pixels, palette: readonly number[], smooth: number, isExact: boolean): void {
    const changes = this.#changes;
    // What stays on screen is dithered where it is smooth: that is paid for once, and bands there would be plain to see.
    const ditherUpTo = this.#dither ? 0xffff : isExact && !this.#fixedPalette ? BANDING_TOLERANCE : -1;
    if (ditherUpTo >= 0) ditherEntries(changes, palette, this.#quantizer.indices, ditherUpTo, this.#dither);
    if (isExact) changes.tolerances.fill(0, 0, changes.count);
    const indices = ditherUpTo >= 0 ? AS_THEY_ARE : this.#quantizer.indices;
    this.#screen.draw(data, indices, smooth, ditherUpTo >= 0 ? 0 : TRIES);
  }
}
