import type { Pixels } from "../sim/scene.js";
import { colorDistance } from "./color-distance.js";
import type { Encoding } from "./encoding.js";
import { Changes } from "./gif-changes.js";
import { orderedDither } from "./gif-dither.js";
import { EXACT } from "./gif-histogram.js";
import { Lzw } from "./gif-lzw.js";
import { Quantizer } from "./gif-palette.js";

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
/** Frames between looks at the rough pixels. */
const REVIEW_INTERVAL = 3;

/** The last part's memory, over 20 bytes a pixel. Left to the collector, that of many parts would pile up. */
let spare: { changes: Changes; lzw: Lzw } | undefined;

/**
 * Encodes each frame as only the pixels that changed, with a palette of just the colours that those need.
 * It keeps no frames but the last: libraries and ffmpeg's filters hold them all, and take several times as long.
 */
export class GifFrames {
  readonly #changes: Changes;
  readonly #lzw: Lzw;
  readonly #quantizer = new Quantizer();
  readonly #colors = new Int32Array(256);
  readonly #dither: boolean;
  readonly #fixedPalette: readonly number[] | undefined;
  /** Scales every allowed error; 1 at the standard level. */
  readonly #looseness: number;
  /** The largest error allowed for a pixel, against the mean that the budget allows. It follows what frames really use. */
  #headroom = 2;
  #frames = 0;

  constructor(area: number, { lossy, quality, squeeze, dither }: Encoding, fixedPalette?: readonly number[]) {
    const used = spare?.changes.source.length === area ? spare : undefined;
    spare = undefined;
    this.#changes = used?.changes.reset() ?? new Changes(area);
    this.#lzw = used?.lzw ?? new Lzw(area);
    this.#dither = dither;
    this.#fixedPalette = fixedPalette;
    const level = (lossy ?? LOSSY_BY_QUALITY[quality]) / LOSSY_BY_QUALITY.standard + 0.5 * squeeze;
    this.#looseness = level * level;
  }

  /** Takes a frame as already shown by an earlier part, and estimates the error that it is shown with. */
  follow({ data }: Pixels): void {
    const changes = this.#changes;
    const { histogram, errors } = changes;
    changes.source.set(data);
    const STRIDE = 13;
    for (let i = 0; i < data.length; i += STRIDE) histogram.add(data[i], EXACT, 0);
    const palette = this.#choosePalette(true);
    let paletteError = 0;
    for (let entry = 0; entry < histogram.size; entry++) {
      paletteError +=
        histogram.count(entry) * colorDistance(histogram.color(entry), palette[this.#quantizer.indices[entry]]);
    }
    let textured = 0;
    for (let i = 2; i < data.length; i++)
      if (data[i] !== data[i - 1] || data[i] !== data[i - 2]) textured += errors[i] = 1;
    const leftover = (STANDARD_LEEWAY.smooth * this.#looseness) / 4;
    const each = Math.min(
      0xffff,
      Math.ceil(Math.max((STRIDE * DITHER_COST * paletteError) / (textured || 1), leftover)),
    );
    for (let i = 0; i < data.length; i++) errors[i] *= each;
    changes.error = textured * each;
  }

  /** Ends its use, and leaves its memory to the next part. */
  release(): void {
    spare = { changes: this.#changes, lzw: this.#lzw };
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
    if (care === "careful" || ++this.#frames % REVIEW_INTERVAL === 0) changes.review();
    changes.scan(pixels);
    const budget = ERROR_BUDGET * this.#looseness * pixels.data.length;
    const affordable = (this.#headroom * budget) / Math.max(1, changes.count);
    const edge = Math.min(STANDARD_LEEWAY.edge * this.#looseness, affordable, 0xffff) | 0;
    const smooth = Math.min(STANDARD_LEEWAY.smooth * this.#looseness, edge) | 0;
    const isExact = care === "exact" || this.#looseness === 0;
    if (care === "exact") changes.weigh(pixels, STANDARD_LEEWAY.smooth, STANDARD_LEEWAY.edge, true);
    else changes.weigh(pixels, smooth, care === "careful" ? Math.min(edge, 2 * smooth) : edge, isExact);

    const palette = this.#choosePalette(isExact);
    const symbolBits = Math.max(2, 32 - Math.clz32(palette.length));
    this.#lzw.begin(symbolBits, palette.length);
    this.#draw(pixels, palette, smooth, care === "exact");
    if (care === "usual") {
      const slack = budget / (changes.error + 1);
      this.#headroom = Math.max(0.6, Math.min(12, this.#headroom * Math.min(1.3, slack)));
    }
    return { box: changes.box, palette, symbolBits, data: this.#lzw.finish() };
  }

  #choosePalette(isExact: boolean): readonly number[] {
    if (!this.#fixedPalette) return this.#quantizer.choose(this.#changes.histogram, 255, isExact);
    this.#quantizer.match(this.#changes.histogram, this.#fixedPalette);
    return this.#fixedPalette;
  }

  /** Feeds the box to the compressor, and notes what is then shown. */
  #draw({ width, data }: Pixels, palette: readonly number[], smooth: number, isExact: boolean): void {
    const { positions, entries, tolerances, shown, rough, errors, count, histogram, box } = this.#changes;
    const { left, top, right, bottom } = box;
    const lzw = this.#lzw;
    const { firstChild, sibling, symbols } = lzw;
    const { indices } = this.#quantizer;
    // What stays on screen is dithered where it is smooth: that is paid for once, and bands there would be plain to see.
    const ditherUpTo = this.#dither ? 0xffff : isExact && !this.#fixedPalette ? BANDING_TOLERANCE : -1;
    const dither = ditherUpTo < 0 ? undefined : orderedDither(histogram, palette, indices, this.#dither);
    const colors = this.#colors;
    colors.set(palette);
    const transparent = palette.length;
    let written = 0;
    let error = 0;
    let y = 0;
    let rowStart = 0;
    for (let k = 0; k < count; k++) {
      const i = positions[k];
      for (; i >= rowStart + width; rowStart += width) y++;
      const x = i - rowStart;
      const offset = (y - top) * (right - left) + x - left;
      if (offset > written) lzw.pushFillers(offset - written);
      written = offset + 1;

      const pixel = data[i];
      const tolerance = tolerances[k];
      let symbol = dither && tolerance <= ditherUpTo ? dither(entries[k], x, y) : indices[entries[k]];
      let code = lzw.extension(symbol);
      if (code === 0 && tolerance > 0 && lzw.current >= 0 && !dither && !isExact) {
        // Any colour that is close enough and makes the string longer is free.
        let tries = TRIES;
        for (let child = firstChild[lzw.current]; child !== 0 && tries > 0; child = sibling[child], tries--) {
          if (colorDistance(colors[symbols[child]], pixel) > tolerance || symbols[child] === transparent) continue;
          symbol = symbols[child];
          code = child;
          break;
        }
      }
      if (code !== 0) lzw.current = code;
      else lzw.restartWith(symbol);

      const distance = Math.min(0xffff, colorDistance(colors[symbol], pixel));
      shown[i] = colors[symbol];
      errors[i] = distance;
      error += distance;
      rough[i] = isExact ? 0 : ((smooth - distance) & (smooth - tolerance)) >>> 31;
    }
    lzw.pushFillers((right - left) * (bottom - top) - written);
    this.#changes.error += error;
  }
}
