import type { Pixels } from "../sim/scene.js";
import type { Encoding } from "./encoding.js";
import { Changes, type Leeway } from "./gif-changes.js";
import { orderedDither } from "./gif-dither.js";
import { Lzw } from "./gif-lzw.js";
import { colorDistance, Quantizer } from "./gif-palette.js";

/** One frame of a GIF, drawn over those before it. */
export interface GifImage {
  box: Changes["box"];
  /** Its colours. The index after the last one is transparent. */
  palette: readonly number[];
  symbolBits: number;
  data: Buffer;
}

const LOSSY_BY_QUALITY = { draft: 60, standard: 30, high: 0 };

/** At the standard level: the mean squared error that a frame may have, over a pixel's three channels. This is 42 dB. */
const ERROR_BUDGET = 12.3;
const STANDARD_LEEWAY: Leeway = { smooth: +(process.env.SMOOTH ?? 14), edge: +(process.env.EDGE ?? 1200) };
const NO_LEEWAY: Leeway = { smooth: 0, edge: 0 };

/**
 * Encodes each frame as only the pixels that changed, with a palette of just the colours that those need.
 * It keeps no frames but the last: libraries and ffmpeg's filters hold them all, and took several times as long.
 */
export class GifFrames {
  readonly #changes: Changes;
  readonly #lzw: Lzw;
  readonly #quantizer = new Quantizer();
  readonly #dither: boolean;
  readonly #fixedPalette: readonly number[] | undefined;
  /** Scales every allowed error; 1 at the standard level. */
  readonly #looseness: number;
  /** The largest error allowed for a pixel against the mean that the budget allows. It follows what frames really use. */
  #headroom = 2;

  constructor(area: number, { lossy, quality, squeeze, dither }: Encoding, fixedPalette?: readonly number[]) {
    this.#changes = new Changes(area);
    this.#lzw = new Lzw(area);
    this.#dither = dither;
    this.#fixedPalette = fixedPalette;
    const level = (lossy ?? LOSSY_BY_QUALITY[quality]) / LOSSY_BY_QUALITY.standard + 0.5 * squeeze;
    this.#looseness = level * level;
  }

  /** Takes a frame as already shown. */
  follow({ data }: Pixels): void {
    this.#changes.settled.set(data);
  }

  /** Takes the screen as cleared. */
  clear(): void {
    this.#changes.settled.fill(0);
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
    changes.weigh(pixels, care === "exact" ? NO_LEEWAY : { smooth, edge: care === "careful" ? smooth : edge });

    if (this.#fixedPalette) this.#quantizer.match(changes.histogram, this.#fixedPalette);
    const palette = this.#fixedPalette ?? this.#quantizer.choose(changes.histogram, 255);
    const symbolBits = Math.max(2, 32 - Math.clz32(palette.length));
    this.#lzw.begin(symbolBits, palette.length);
    const error = this.#draw(pixels, palette, care === "exact" ? Infinity : smooth);
    if (care === "usual") {
      this.#headroom = Math.max(1, Math.min(12, this.#headroom * Math.min(1.3, budget / (error + 1))));
    }
    return { box: changes.box, palette, symbolBits, data: this.#lzw.finish() };
  }

  /** Feeds the box to the compressor, and returns the summed error. Pixels left worse than `rough` get another look. */
  #draw({ width, data }: Pixels, palette: readonly number[], rough: number): number {
    const { positions, entries, tolerances, shown, settled, count, histogram, box } = this.#changes;
    const { left, top, right, bottom } = box;
    const lzw = this.#lzw;
    const { firstChild, sibling, symbols } = lzw;
    const { indices } = this.#quantizer;
    const dither = this.#dither ? orderedDither(histogram, palette, indices) : undefined;
    const colors = Int32Array.from(palette);
    const transparent = palette.length;
    let written = 0;
    let error = 0;
    let y = 0;
    let rowStart = 0;
    for (let k = 0; k < count; k++) {
      const i = positions[k];
      for (; i >= rowStart + width; rowStart += width) y++;
      const x = i - rowStart;
      const pixel = data[i];
      let distance = shown[i] === 0 ? 1 << 20 : colorDistance(shown[i], pixel);

      if (x >= left && x < right && y >= top && y < bottom) {
        const offset = (y - top) * (right - left) + x - left;
        if (offset > written) lzw.pushFillers(offset - written);
        written = offset + 1;

        const own = dither ? dither(entries[k], x, y) : indices[entries[k]];
        const ownDistance = colorDistance(colors[own], pixel);
        const mayStay = distance <= tolerances[k] || (distance <= ownDistance && !dither);
        let symbol = mayStay ? transparent : own;
        let code = lzw.extension(symbol);
        if (code === 0 && lzw.current >= 0) {
          // Any colour that is close enough and makes the string longer is free.
          let least = (dither ? -1 : Math.max(tolerances[k], ownDistance === distance ? distance : 0)) + 1;
          for (let child = firstChild[lzw.current]; child !== 0; child = sibling[child]) {
            if (symbols[child] === transparent) continue;
            const childDistance = colorDistance(colors[symbols[child]], pixel);
            if (childDistance >= least) continue;
            least = childDistance;
            code = child;
          }
          if (code !== 0) symbol = symbols[code];
        }
        if (code !== 0) lzw.current = code;
        else lzw.restartWith(symbol);
        if (symbol !== transparent) {
          shown[i] = colors[symbol];
          distance = colorDistance(colors[symbol], pixel);
        }
      }
      error += distance;
      if (distance > rough || (distance > 0 && tolerances[k] > rough)) settled[i] = 0;
    }
    lzw.pushFillers((right - left) * (bottom - top) - written);
    return error;
  }
}
