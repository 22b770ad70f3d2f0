import { createRandom, stateView } from "motionsim";
import { createNoise2D, createNoise3D, createNoise4D } from "simplex-noise";
import { checkCount } from "../check.js";

/** Smooth random values from -1 to 1 (simplex noise), which change over a distance of about 1. */
export class Noise {
  readonly key: string | number;
  readonly octaves: number;
  private readonly plane: (x: number, y: number) => number;
  private readonly space: (x: number, y: number, z: number) => number;
  private readonly hyperspace: (x: number, y: number, z: number, w: number) => number;

  /**
   * `seed` is the scene's `random`, for noise that follows `--seed`, or a key, for noise that never changes.
   * Each octave after the first adds detail of half the size and half the strength.
   */
  constructor(seed: (() => number) | string | number, { octaves = 1 } = {}) {
    checkCount("A noise's octaves", octaves, 16);
    if (seed === undefined) throw new TypeError('new Noise takes the scene\'s random, or a key such as "hills"');
    this.key = typeof seed === "function" ? seed() : seed;
    this.octaves = octaves;
    const random = createRandom("noise", this.key);
    this.plane = createNoise2D(random);
    this.space = createNoise3D(random);
    this.hyperspace = createNoise4D(random);
  }

  /** The value at a point of one to four dimensions. */
  at(x: number, y = 0.5, z?: number, w?: number): number {
    let [sum, weights] = [0, 0];
    for (let octave = 0, scale = 1; octave < this.octaves; octave++, scale *= 2) {
      // Every octave is 0 at its origin, so each has its own.
      const shifted = x * scale + 17.3 * (octave + 1);
      if (z === undefined) sum += this.plane(shifted, y * scale) / scale;
      else if (w === undefined) sum += this.space(shifted, y * scale, z * scale) / scale;
      else sum += this.hyperspace(shifted, y * scale, z * scale, w * scale) / scale;
      weights += 1 / scale;
    }
    return sum / weights;
  }

  [stateView]() {
    return { key: this.key, octaves: this.octaves };
  }
}
