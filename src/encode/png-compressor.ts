import { deflateSync } from "node:zlib";
import { straightPixel } from "../raster/pixels.js";
import type { Pixels } from "../sim/scene.js";

/** Turns frames into the zlib streams that PNG's IDAT chunks hold. */
export class PngCompressor {
  readonly #alpha: boolean;

  constructor(alpha: boolean) {
    this.#alpha = alpha;
  }

  /** The stream in pieces, which are valid until the next call. */
  compress({ width, height, data }: Pixels): Uint8Array[] {
    const channels = this.#alpha ? 4 : 3;
    const rows = new Uint8Array((width * channels + 1) * height);
    for (let y = 0, at = 0; y < height; y++) {
      rows[at++] = 2;
      for (let i = y * width; i < (y + 1) * width; i++) {
        const pixel = straightPixel(data[i]);
        const above = y ? straightPixel(data[i - width]) : 0;
        for (let shift = 0; shift < 8 * channels; shift += 8) rows[at++] = (pixel >> shift) - (above >> shift);
      }
    }
    return [deflateSync(rows, { level: 2 })];
  }
}
