import { portable } from "../../sim/math.js";
import type { Random } from "../../sim/random.js";
import type { Sound } from "../../sim/scene.js";

/** How long a sound lasts, and how its loudness rises and falls. It starts and ends in silence. */
export interface Envelope {
  seconds: number;
  /** Seconds from silence to full loudness. Default 0.002. */
  attack?: number;
  /** Seconds at full loudness after the attack. Default 0. */
  hold?: number;
  /** How steeply it fades over the rest: 1 is a straight line, and 6 is a thud. Default 2. */
  decay?: number;
  /** The loudest sample. Default 0.5. */
  gain?: number;
}

/** Hertz: one value, or several that the sound glides through, evenly in time and in pitch. */
export type Sweep = number | readonly number[];

/** Samples between two readings of a sweep or an envelope, both of which cost a power. */
export const CONTROL_SAMPLES = 32;

/** A sweep's value at `progress`, from 0 to 1. */
export function sweepAt(sweep: Sweep, progress: number): number {
  if (typeof sweep === "number") return sweep;
  const position = progress * (sweep.length - 1);
  const index = Math.floor(position);
  const from = sweep[index];
  return from * portable.pow((sweep[index + 1] ?? from) / from, position - index);
}

export function checkSweep(sweep: Sweep): void {
  const values = [sweep].flat();
  if (!values.length || !values.every((value) => value > 0 && value < Infinity)) {
    throw new RangeError(`a sound's frequency must be above 0 Hz, not ${JSON.stringify(sweep)}`);
  }
}

/** The sound of `source`, at whatever level that writes, shaped by an envelope. */
export function enveloped(envelope: Envelope, source: Sound["synthesize"]): Sound {
  const { seconds, attack = 0.002, hold = 0, decay = 2, gain = 0.5 } = envelope;
  if (!(seconds > 0)) throw new RangeError(`a sound must last more than 0 seconds, not ${seconds}`);
  // However long the hold, a few milliseconds are left for the fade, or the end would click.
  const fade = Math.max(0.005, seconds - attack - hold);
  const levelAt = (time: number, left: number) =>
    (time < attack ? time / attack : 1) * portable.pow(Math.min(1, left / fade), decay);
  return {
    seconds,
    synthesize(samples: Float32Array, sampleRate: number, random: Random) {
      source(samples, sampleRate, random);
      let level = levelAt(0, seconds);
      let peak = 0;
      for (let from = 0; from < samples.length; from += CONTROL_SAMPLES) {
        const to = Math.min(samples.length, from + CONTROL_SAMPLES);
        const next = levelAt(to / sampleRate, (samples.length - to) / sampleRate);
        for (let i = from; i < to; i++) {
          samples[i] *= level + ((next - level) * (i - from)) / (to - from);
          peak = Math.max(peak, Math.abs(samples[i]));
        }
        level = next;
      }
      if (peak > 0) for (let i = 0; i < samples.length; i++) samples[i] *= gain / peak;
    },
  };
}
