import { portable } from "../sim/math.js";
import type { Pixels } from "../sim/scene.js";
import { createPixels, straightPixel } from "./pixels.js";

/** Steps of the table from linear light back to sRGB: enough to tell its darkest levels apart. */
const LINEAR_STEPS = 8191;

/** Averages the sub-frames of one frame in linear light. Only pixels that differ between them are touched. */
export class MotionBlur {
  readonly #toLinear = Float32Array.from({ length: 256 }, (_, level) =>
    level <= 10 ? level / 255 / 12.92 : portable.pow((level / 255 + 0.055) / 1.055, 2.4),
  );
  readonly #toSrgb = Uint8Array.from({ length: LINEAR_STEPS + 1 }, (_, step) => {
    const light = step / LINEAR_STEPS;
    return Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * portable.pow(light, 1 / 2.4) - 0.055));
  });
  readonly #result: Pixels;
  /** For each pixel, how many sub-frames differed from the first, and their sum as red, green, blue and alpha. */
  readonly #differing: Uint8Array;
  readonly #sums: Float32Array;
  #samples = 0;

  constructor(width: number, height: number) {
    this.#result = createPixels(width, height);
    this.#differing = new Uint8Array(width * height);
    this.#sums = new Float32Array(width * height * 4);
  }

  add({ data }: Pixels): void {
    const [first, differing] = [this.#result.data, this.#differing];
    if (this.#samples++ === 0) {
      first.set(data);
      return;
    }
    for (let i = 0; i < data.length; i++) {
      if (data[i] === first[i]) continue;
      differing[i]++;
      this.#accumulate(i, data[i], 1);
    }
  }

  /** The average of the sub-frames added since the last call. */
  average(): Pixels {
    const [data, differing, sums, samples] = [this.#result.data, this.#differing, this.#sums, this.#samples];
    const toSrgb = this.#toSrgb;
    for (let i = 0; i < data.length; i++) {
      if (!differing[i]) continue;
      this.#accumulate(i, data[i], samples - differing[i]);
      const coverage = sums[4 * i + 3];
      const alpha = (coverage / samples + 0.5) | 0;
      let pixel = alpha << 24;
      for (let channel = 0; channel < 3; channel++) {
        const level = toSrgb[((sums[4 * i + channel] / coverage) * LINEAR_STEPS + 0.5) | 0];
        pixel |= ((level * alpha) / 255 + 0.5) << (8 * channel);
        sums[4 * i + channel] = 0;
      }
      data[i] = pixel;
      sums[4 * i + 3] = differing[i] = 0;
    }
    this.#samples = 0;
    return this.#result;
  }

  #accumulate(index: number, pixel: number, times: number): void {
    const sums = this.#sums;
    const toLinear = this.#toLinear;
    const color = straightPixel(pixel);
    const weight = (pixel >>> 24) * times;
    sums[4 * index] += toLinear[color & 255] * weight;
    sums[4 * index + 1] += toLinear[(color >> 8) & 255] * weight;
    sums[4 * index + 2] += toLinear[(color >> 16) & 255] * weight;
    sums[4 * index + 3] += weight;
  }
}
