import { portable } from "../../sim/math.js";
import type { Sound } from "../../sim/scene.js";
import { CONTROL_SAMPLES, checkSweep, type Envelope, enveloped, type Sweep, sweepAt } from "./envelope.js";

export interface ToneOptions extends Envelope {
  frequency: Sweep;
  /** Default "sine". */
  wave?: "sine" | "triangle" | "square" | "saw";
  /** A wobble in pitch: `rate` in hertz, and `depth` as a part of the frequency. */
  vibrato?: { rate: number; depth: number };
}

/** PolyBLEP: rounds off a jump at phase 0, whose overtones would otherwise fold back as a harsh buzz. */
function softenJump(phase: number, step: number): number {
  if (phase < step) return -(1 - phase / step) * (1 - phase / step);
  const past = (phase - 1) / step + 1;
  return past > 0 ? past * past : 0;
}

const saw = (phase: number, step: number) => 2 * phase - 1 - softenJump(phase, step);

/** Each takes the phase, and its advance in one sample, in cycles. */
const WAVES = {
  sine: (phase: number) => portable.sin(2 * Math.PI * phase),
  triangle: (phase: number) => 1 - 4 * Math.abs(((phase + 0.25) % 1) - 0.5),
  square: (phase: number, step: number) => saw((phase + 0.5) % 1, step) - saw(phase, step),
  saw,
};

/** A pitched sound. */
export function tone(options: ToneOptions): Sound {
  const { frequency, wave = "sine", vibrato } = options;
  checkSweep(frequency);
  if (!Object.hasOwn(WAVES, wave)) {
    throw new RangeError(`a tone's wave is one of ${Object.keys(WAVES).join(", ")}, not "${wave}"`);
  }
  const shape = WAVES[wave];
  return enveloped(options, (samples, sampleRate) => {
    let [phase, step] = [0, 0];
    for (let i = 0; i < samples.length; i++) {
      if (i % CONTROL_SAMPLES === 0) {
        const wobble = vibrato ? vibrato.depth * WAVES.sine((vibrato.rate * i) / sampleRate) : 0;
        step = Math.abs(sweepAt(frequency, i / samples.length) * (1 + wobble)) / sampleRate;
      }
      samples[i] = shape(phase, step);
      phase = (phase + step) % 1;
    }
  });
}
