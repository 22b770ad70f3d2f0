import { portable } from "../../sim/math.js";
import type { Sound } from "../../sim/scene.js";
import { CONTROL_SAMPLES, checkSweep, type Envelope, enveloped, type Sweep, sweepAt } from "./envelope.js";

export interface NoiseOptions extends Envelope {
  /** The filter's corner, or the middle of its band. */
  frequency: Sweep;
  /** Default "lowpass". */
  filter?: "lowpass" | "bandpass" | "highpass";
  /** The filter's Q: 0.7, the default, is flat, and 20 whistles. */
  resonance?: number;
  /** Pops a second, at random times, in place of a steady hiss. */
  crackle?: number;
}

const FILTERS = ["lowpass", "bandpass", "highpass"];

/** What is left of a pop after one sample; it lasts a few milliseconds. */
const POP_FADE = 0.985;

/** Filtered white noise, drawn from the seed. */
export function noise(options: NoiseOptions): Sound {
  const { frequency, filter = "lowpass", resonance = Math.SQRT1_2, crackle } = options;
  checkSweep(frequency);
  if (!FILTERS.includes(filter)) {
    throw new RangeError(`a noise's filter is one of ${FILTERS.join(", ")}, not "${filter}"`);
  }
  if (!(resonance > 0)) throw new RangeError(`a noise's resonance must be above 0, not ${resonance}`);
  const damping = 1 / resonance;
  return enveloped(options, (samples, sampleRate, random) => {
    // A state-variable filter with trapezoidal integrators, which stays stable while its corner moves.
    let [slope, bandMemory, lowMemory] = [0, 0, 0];
    let level = crackle ? 0 : 1;
    for (let i = 0; i < samples.length; i++) {
      if (i % CONTROL_SAMPLES === 0) {
        slope = portable.tan(Math.PI * Math.min(0.45, sweepAt(frequency, i / samples.length) / sampleRate));
        if (crackle && random.chance((crackle * CONTROL_SAMPLES) / sampleRate)) level = random.range(0.2, 1);
      }
      const input = level * (2 * random() - 1);
      const high = (input - (damping + slope) * bandMemory - lowMemory) / (1 + slope * (damping + slope));
      const band = slope * high + bandMemory;
      const low = slope * band + lowMemory;
      bandMemory = band + slope * high;
      lowMemory = low + slope * band;
      samples[i] = filter === "lowpass" ? low : filter === "bandpass" ? band : high;
      if (crackle) level *= POP_FADE;
    }
  });
}
