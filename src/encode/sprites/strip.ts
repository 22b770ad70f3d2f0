import { unpremultiply } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { EncoderSettings } from "../format.js";
import { type Adler, joinAdler } from "../png/adler.js";
import { BandCompressor, cutBands } from "../png/band.js";
import { pngChunk } from "../png/chunks.js";
import { isThorough } from "../png/compressor.js";
import { spriteLayout } from "./layout.js";

/** One row of sprites. Its bytes refer to nothing outside themselves, so strips can be made apart and joined. */
export class Strip {
  readonly #width: number;
  readonly #data: Int32Array;
  readonly #alpha: boolean;
  readonly #compressor: BandCompressor;

  constructor(settings: EncoderSettings) {
    this.#width = spriteLayout(settings).columns * settings.width;
    this.#data = new Int32Array(this.#width * settings.height);
    this.#alpha = settings.transparent;
    this.#compressor = new BandCompressor(settings.transparent, isThorough(settings.encoding));
  }

  place(column: number, { width, height, data }: Pixels): void {
    for (let y = 0; y < height; y++)
      this.#data.set(data.subarray(y * width, (y + 1) * width), y * this.#width + column * width);
  }

  /** The strip as an IDAT chunk, with the checksum of its lines. It is then empty again. */
  finish(): { chunk: Buffer; adler: Adler } {
    if (this.#alpha) unpremultiply(this.#data, this.#data);
    const bands = cutBands(this.#data, this.#width).map((band) => this.#compressor.compress(band, this.#width));
    this.#data.fill(0);
    return {
      chunk: Buffer.concat(pngChunk("IDAT", ...bands.map(({ deflated }) => deflated))),
      adler: joinAdler(bands),
    };
  }
}
