import type { CueOptions } from "../../sim/scene.js";
import type { Samples } from "./samples.js";

/** One playing of a sound. */
export interface Voice extends Samples, Required<CueOptions> {
  /** The sample pair of the soundtrack at which it begins; negative if that is before the soundtrack does. */
  onset: number;
}

/** A stretch of interleaved stereo samples, and the pair of the soundtrack at which it starts. */
export interface Mix {
  start: number;
  data: Float32Array;
}

const endOf = ({ onset, data, channels, pitch }: Voice) => onset + Math.ceil(data.length / channels / pitch);

/** The sum of the voices, as far as they sound in a soundtrack of `length` pairs. Undefined if none does. */
export function mixVoices(voices: readonly Voice[], length: number): Mix | undefined {
  const heard = voices.filter((voice) => voice.onset < length && endOf(voice) > 0);
  if (!heard.length) return undefined;
  const start = Math.max(0, heard[0].onset);
  const last = heard.reduce((latest, voice) => Math.max(latest, endOf(voice)), 0);
  const mix = { start, data: new Float32Array(2 * (Math.min(length, last) - start)) };
  for (const voice of heard) addVoice(mix, voice, Math.min(length, endOf(voice)));
  return mix;
}

function addVoice(mix: Mix, { data, channels, onset, gain, pan, pitch }: Voice, end: number): void {
  const { start, data: sum } = mix;
  for (let side = 0; side < 2; side++) {
    // Equal power across the field, scaled so that the centre leaves a sound as it is.
    const level = gain * Math.sqrt(side ? 1 + pan : 1 - pan);
    const sampleAt = (index: number) => data[index * channels + (side % channels)] ?? 0;
    for (let at = Math.max(start, onset); at < end; at++) {
      const position = (at - onset) * pitch;
      const whole = Math.floor(position);
      const before = sampleAt(whole);
      sum[2 * (at - start) + side] += level * (before + (sampleAt(whole + 1) - before) * (position - whole));
    }
  }
}

/**
 * The sum of mixes, `length` pairs in all, in blocks of `blockLength` pairs. The mixes come in order of their starts,
 * and each is loaded only for as long as it sounds.
 */
export function* sumMixes(
  mixes: readonly { start: number; load(): Float32Array }[],
  length: number,
  blockLength: number,
): Generator<Float32Array> {
  let sounding: Mix[] = [];
  for (let from = 0, next = 0; from < length; from += blockLength) {
    const to = Math.min(length, from + blockLength);
    for (; mixes[next]?.start < to; next++) sounding.push({ start: mixes[next].start, data: mixes[next].load() });
    const block = new Float32Array(2 * (to - from));
    for (const { start, data } of sounding) {
      const shift = 2 * (from - start);
      const end = Math.min(block.length, data.length - shift);
      for (let i = Math.max(0, -shift); i < end; i++) block[i] += data[i + shift];
    }
    sounding = sounding.filter(({ start, data }) => start + data.length / 2 > to);
    yield block;
  }
}
