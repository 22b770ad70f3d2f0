import { over, scalePixel } from "../base/blend.js";
import { portable } from "../sim/math.js";
import type { Pixels } from "../sim/scene.js";
import type { Background } from "./framebuffer.js";
import { createPixels } from "./pixels.js";

/**
 * Lets what was drawn fade over the following frames.
 *
 * A translucent fill remembers every earlier frame, so its pixels depend on where a render began. Here each pixel keeps
 * only the one drawing that is now strongest. All fade at the same rate, so a drawing that loses once could never have
 * won later, and a frame depends on exactly the `length` frames before it.
 */
export class Trails {
  /** Frames after which a drawing is gone. */
  readonly length: number;
  readonly #result: Pixels;
  readonly #kept: Int32Array;
  /** Frames since each kept pixel was drawn. */
  readonly #ages: Uint16Array;
  /** How many frames a pixel of each alpha takes to fade away. */
  readonly #lifetimes: Uint16Array;
  /** The weight, out of 256, at each age. */
  readonly #weights: Uint16Array;

  constructor(width: number, height: number, length: number) {
    this.length = length;
    this.#result = createPixels(width, height);
    this.#kept = new Int32Array(width * height);
    this.#ages = new Uint16Array(width * height);
    // Exponential, as a translucent fill is, and down to a few levels by the last frame.
    const FALL = 64;
    this.#weights = Uint16Array.from({ length: length + 1 }, (_, age) => 256 * portable.pow(FALL, -age / length) + 0.5);
    this.#lifetimes = Uint16Array.from({ length: 256 }, (_, alpha) =>
      alpha ? Math.max(0, Math.round(length * (1 + portable.log(alpha / 255) / portable.log(FALL)))) : 0,
    );
  }

  reset(): void {
    this.#kept.fill(0);
  }

  /** Takes the next frame's drawing, on nothing, and returns it over its trails and the background. */
  add({ data: drawn }: Pixels, background: Background): Pixels {
    const [result, kept, ages, lifetimes, weights] = [
      this.#result.data,
      this.#kept,
      this.#ages,
      this.#lifetimes,
      this.#weights,
    ];
    this.#fillResult(background);
    for (let i = 0; i < drawn.length; i++) {
      const pixel = drawn[i];
      const old = kept[i];
      if ((pixel | old) === 0) continue;
      const framesLeft = old === 0 ? 0 : lifetimes[old >>> 24] - ++ages[i];
      result[i] = over(pixel, framesLeft > 0 ? over(scalePixel(old, weights[ages[i]]), result[i]) : result[i]);
      if (lifetimes[pixel >>> 24] >= framesLeft) {
        kept[i] = lifetimes[pixel >>> 24] ? pixel : 0;
        ages[i] = 0;
      }
    }
    return this.#result;
  }

  /** A drawing that comes `fraction` of a frame after the last that was added, over its trails. It leaves none itself. */
  showBetween({ data: drawn }: Pixels, background: Background, fraction: number): Pixels {
    const [result, kept, ages, lifetimes] = [this.#result.data, this.#kept, this.#ages, this.#lifetimes];
    const weights = this.#weights.map((weight, age, all) => weight + ((all[age + 1] ?? 0) - weight) * fraction + 0.5);
    this.#fillResult(background);
    for (let i = 0; i < drawn.length; i++) {
      const old = kept[i];
      if ((drawn[i] | old) === 0) continue;
      const isLeft = lifetimes[old >>> 24] > ages[i];
      result[i] = over(drawn[i], isLeft ? over(scalePixel(old, weights[ages[i]]), result[i]) : result[i]);
    }
    return this.#result;
  }

  #fillResult(background: Background): void {
    if (typeof background === "number") this.#result.data.fill(background);
    else this.#result.data.set(background.pixels.data);
  }
}
