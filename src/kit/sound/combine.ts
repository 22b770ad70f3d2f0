import type { Sound } from "../../sim/scene.js";

/** Sounds played together. */
export function layer(...sounds: Sound[]): Sound {
  return {
    seconds: Math.max(0, ...sounds.map(({ seconds }) => seconds)),
    synthesize(samples, sampleRate, random) {
      for (const sound of sounds) {
        const voice = new Float32Array(Math.min(samples.length, Math.ceil(sound.seconds * sampleRate)));
        sound.synthesize(voice, sampleRate, random);
        for (let i = 0; i < voice.length; i++) samples[i] += voice[i];
      }
    },
  };
}

/** A sound that starts after some seconds of silence. */
export function delay(seconds: number, sound: Sound): Sound {
  if (!(seconds >= 0)) throw new RangeError(`a sound's delay must be 0 seconds or more, not ${seconds}`);
  return {
    seconds: seconds + sound.seconds,
    synthesize: (samples, sampleRate, random) =>
      sound.synthesize(samples.subarray(Math.round(seconds * sampleRate)), sampleRate, random),
  };
}

/** Sounds that start one after another, `interval` seconds apart. */
export const sequence = (interval: number, sounds: readonly Sound[]): Sound =>
  layer(...sounds.map((sound, index) => delay(index * interval, sound)));

export interface EchoOptions {
  /** Seconds from one repeat to the next. Default 0.15. */
  interval?: number;
  /** Each repeat's loudness against the one before. Default 0.3. */
  feedback?: number;
  /** Default 3. */
  repeats?: number;
}

/** A sound followed by fainter copies of itself. */
export function echo(sound: Sound, { interval = 0.15, feedback = 0.3, repeats = 3 }: EchoOptions = {}): Sound {
  if (!(interval > 0)) throw new RangeError(`an echo's interval must be above 0 seconds, not ${interval}`);
  return {
    seconds: sound.seconds + interval * repeats,
    synthesize(samples, sampleRate, random) {
      const dry = new Float32Array(Math.ceil(sound.seconds * sampleRate));
      sound.synthesize(dry, sampleRate, random);
      for (let repeat = 0, level = 1; repeat <= repeats; repeat++, level *= feedback) {
        const copy = samples.subarray(Math.round(repeat * interval * sampleRate));
        for (let i = 0, end = Math.min(dry.length, copy.length); i < end; i++) copy[i] += level * dry[i];
      }
    },
  };
}
