import type { Pixels } from "../../sim/scene.js";
import type { EncoderSettings } from "../format.js";
import type { Changes } from "./changes.js";
import { colorDistance } from "./color-distance.js";
import { ditherEntries } from "./dither.js";
import { EXACT } from "./histogram.js";
import { Quantizer } from "./palette.js";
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

/** At the standard level: the mean squared error, summed over a pixel's channels, that frames aim for. This is 40.8 dB. */
const ERROR_BUDGET = 16.2;
/** At the standard level: 2.5 levels in each channel where the picture is smooth, and 30 at the hardest edges. */
const STANDARD_LEEWAY = { smooth: 19, edge: 2700 };
/** The tolerance up to which a pixel is smooth enough to show bands. */
const BANDING_TOLERANCE = 24 * STANDARD_LEEWAY.smooth;
/** What dithering the first frame multiplies its error by, roughly. */
const DITHER_COST = 1.4;
/** Extensions of a string that are tried for a close colour. More find almost nothing. */
const TRIES = 12;
/** Pixels from which a frame's error is estimated. */
const ERROR_SAMPLES = 6000;

/** Odd, so that samples seldom fall in columns. */
const sampleStride = ({ length }: Int32Array): number => Math.floor(length / ERROR_SAMPLES) | 1;

const AS_THEY_ARE = Uint8Array.from({ length: 256 }, (_, symbol) => symbol);

/** Whether a pixel differs from those before it. Flat colours are shown exactly, and the others with some error. */
const isTextured = (data: Int32Array, i: number): boolean =>
  i > 1 && (data[i] !== data[i - 1] || data[i] !== data[i - 2]);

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
  readonly #dither: boolean;
  readonly #fixedPalette: readonly number[] | undefined;
  /** Scales every allowed error; 1 at the standard level. */
  readonly #looseness: number;
  /** The largest error allowed for a pixel, against the mean that the budget allows. It follows what frames really use. */
  #headroom = 2;
  /** The error of each textured pixel that an earlier part drew, by estimate. */
  #inheritedError = 0;
  #frames = 0;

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
    this.#looseness = level * level;
  }

  /** Takes a frame as already shown by an earlier part, and estimates the error that it is shown with. */
  follow({ data }: Pixels): void {
    const { histogram, source } = this.#changes;
    source.set(data);
    let textured = 0;
    for (let i = 0, stride = sampleStride(data); i < data.length; i += stride) {
      histogram.add(data[i], EXACT, 0);
      if (isTextured(data, i)) textured++;
    }
    const palette = this.#choosePalette(true);
    let paletteError = 0;
    for (let entry = 0; entry < histogram.size; entry++) {
      paletteError +=
        histogram.count(entry) * colorDistance(histogram.color(entry), palette[this.#quantizer.indices[entry]]);
    }
    const leftover = (STANDARD_LEEWAY.smooth * this.#looseness) / 4;
    this.#inheritedError = Math.ceil(Math.max((DITHER_COST * paletteError) / (textured || 1), leftover));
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

  /**
   * Pixels of 0 are left as they are. A frame is "exact" when its pixels will get no second look, and "careful" when
   * it is a part's last: it leaves nothing rough behind, because the next part would not know to mend it.
   */
  encode(pixels: Pixels, care: "exact" | "careful" | "usual"): GifImage {
    const changes = this.#changes;
    changes.scan(pixels);
    const budget = ERROR_BUDGET * this.#looseness * pixels.data.length;
    const affordable = (this.#headroom * budget) / Math.max(1, changes.count);
    const edge = Math.min(STANDARD_LEEWAY.edge * this.#looseness, affordable, 0xffff) | 0;
    const smooth = Math.min(STANDARD_LEEWAY.smooth * this.#looseness, edge) | 0;
    const isExact = care === "exact" || this.#looseness === 0;
    if (care === "exact") changes.weigh(pixels, STANDARD_LEEWAY, true);
    else changes.weigh(pixels, { smooth, edge: care === "careful" ? Math.min(edge, 2 * smooth) : edge }, isExact);

    const palette = this.#choosePalette(isExact);
    const symbolBits = this.#screen.lzw.begin(palette);
    this.#draw(pixels, palette, smooth, care === "exact");
    if (care === "usual") {
      const slack = budget / (this.#shownError(pixels) + 1);
      this.#headroom = Math.max(0.6, Math.min(12, this.#headroom * Math.min(1.3, slack)));
    }
    return { box: changes.box, palette, symbolBits, data: this.#screen.lzw.finish() };
  }

  #choosePalette(isExact: boolean): readonly number[] {
    if (!this.#fixedPalette) return this.#quantizer.choose(this.#changes.histogram, 255, isExact);
    this.#quantizer.match(this.#changes.histogram, this.#fixedPalette);
    return this.#fixedPalette;
  }

  /** The sum of the squared distances between a frame and what is shown of it, from a sample that moves with each frame. */
  #shownError({ data }: Pixels): number {
    const { shown } = this.#changes;
    const stride = sampleStride(data);
    let error = 0;
    for (let i = this.#frames++ % stride; i < data.length; i += stride) {
      if (shown[i] !== 0) error += colorDistance(shown[i], data[i]);
      else if (isTextured(data, i)) error += this.#inheritedError;
    }
    return error * stride;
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
