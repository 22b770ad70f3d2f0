import { bytesOf } from "../../base/bytes.js";
import { straightPixel } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { RawVideo } from "../format.js";

/** Frames as 10-bit BT.709 limited-range 4:4:4, with straight alpha if they are transparent. */
export class Yuv444 implements RawVideo {
  readonly pixelFormat: string;
  readonly width: number;
  readonly height: number;
  readonly #planes: Uint16Array;

  constructor(width: number, height: number, alpha: boolean) {
    this.pixelFormat = alpha ? "yuva444p10le" : "yuv444p10le";
    this.width = width;
    this.height = height;
    this.#planes = new Uint16Array(width * height * (alpha ? 4 : 3));
  }

  get bytes(): number {
    return this.#planes.byteLength;
  }

  convert({ data }: Pixels): Uint8Array {
    const planes = this.#planes;
    const area = data.length;
    for (let i = 0; i < area; i++) {
      const pixel = straightPixel(data[i]);
      const red = pixel & 255;
      const green = (pixel >> 8) & 255;
      const blue = (pixel >> 16) & 255;
      planes[i] = (11966 * red + 40254 * green + 4064 * blue + 0x102000) >> 14;
      planes[i + area] = (-6596 * red - 22188 * green + 28784 * blue + 0x802000) >> 14;
      planes[i + 2 * area] = (28784 * red - 26145 * green - 2639 * blue + 0x802000) >> 14;
    }
    // Repeating the top bits takes 255 to 1023, fully opaque.
    for (let i = 0, at = 3 * area; at < planes.length; i++, at++)
      planes[at] = ((data[i] >>> 24) << 2) | (data[i] >>> 30);
    return bytesOf(planes);
  }
}
