import { createPixels, straightPixel } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { RawVideo } from "../format.js";
import { Yuv420 } from "./yuv420.js";

/** Transparent frames as `Yuv420` of their straight colours, followed by a plane of alpha. */
export class Yuva420 implements RawVideo {
  readonly pixelFormat = "yuva420p";
  readonly width: number;
  readonly height: number;
  readonly #color: Yuv420;
  readonly #opaque: Pixels;
  readonly #planes: Uint8Array;

  constructor(width: number, height: number) {
    this.#color = new Yuv420(width, height);
    this.width = this.#color.width;
    this.height = this.#color.height;
    this.#opaque = createPixels(width, height);
    this.#planes = new Uint8Array(this.width * this.height * 2.5);
  }

  get bytes(): number {
    return this.#planes.byteLength;
  }

  convert({ width, height, data }: Pixels): Uint8Array {
    const planes = this.#planes;
    const alpha = planes.subarray(this.width * this.height * 1.5).fill(0);
    const opaque = this.#opaque.data.fill(0xff000000);
    for (let y = 0; y < height; y += 2) {
      const down = y + 1 < height ? 1 : 0;
      for (let x = 0; x < width; x += 2) {
        const across = x + 1 < width ? 1 : 0;
        const [top, bottom] = [y * width + x, (y + down) * width + x];
        const strongest = Math.max(
          data[top] >>> 0,
          data[top + across] >>> 0,
          data[bottom] >>> 0,
          data[bottom + across] >>> 0,
        );
        if (!strongest) continue;
        for (let row = y; row <= y + down; row++) {
          for (let column = x; column <= x + across; column++) {
            const pixel = data[row * width + column];
            alpha[row * this.width + column] = pixel >>> 24;
            // Four pixels share one hue, so a clear one takes its neighbour's colour: black would grey the edge.
            opaque[row * width + column] = straightPixel(pixel || strongest | 0) | 0xff000000;
          }
        }
      }
    }
    planes.set(this.#color.convert(this.#opaque));
    return planes;
  }
}
