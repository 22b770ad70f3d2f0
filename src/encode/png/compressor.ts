import { bytesOf } from "../../base/bytes.js";
import { unpremultiply } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { Encoding } from "../encoding.js";
import { ZLIB_HEADER, zlibTrailer } from "./adler.js";
import { type Band, BandCompressor, cutBands } from "./band.js";

/** Whether a lossless output is worth more time for fewer bytes. */
export const isThorough = ({ quality, squeeze }: Encoding): boolean => quality === "high" || squeeze > 0;

/**
 * Turns frames into the zlib streams that PNG's IDAT chunks hold. Bands of rows are compressed apart, so that one that
 * has not changed since the last frame is used again. The bytes depend on the frame alone.
 */
export class PngCompressor {
  readonly #alpha: boolean;
  readonly #compressor: BandCompressor;
  #width = 0;
  #previous = new Int32Array(0);
  #bands: Band[] = [];

  constructor(alpha: boolean, thorough = false) {
    this.#alpha = alpha;
    this.#compressor = new BandCompressor(alpha, thorough);
  }

  /** The stream in pieces. */
  compress({ width, data }: Pixels): Uint8Array[] {
    if (this.#width !== width || this.#previous.length !== data.length) {
      this.#width = width;
      this.#previous = new Int32Array(data.length);
      this.#bands = [];
    }
    const before = cutBands(this.#previous, width);
    for (const [band, pixels] of cutBands(data, width).entries()) {
      if (this.#bands[band] && bytesOf(pixels).equals(bytesOf(before[band]))) continue;
      before[band].set(pixels);
      this.#bands[band] = this.#compressor.compress(this.#alpha ? unpremultiply(pixels) : pixels, width);
    }
    return [ZLIB_HEADER, ...this.#bands.map(({ deflated }) => deflated), zlibTrailer(this.#bands)];
  }
}
