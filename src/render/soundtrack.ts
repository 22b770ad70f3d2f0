import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeSound, SAMPLE_RATE, writeWav } from "../encode/wav.js";
import { SceneError } from "../sim/errors.js";
import { LIMITS } from "../sim/limits.js";
import { createRandom } from "../sim/random.js";
import type { Cue, Sound } from "../sim/scene.js";
import type { Simulation } from "../sim/simulation.js";
import { bytesOf } from "../sim/state-view.js";
import { frameTime } from "../sim/timeline.js";
import type { Shot } from "./recipe.js";
import type { SceneSource } from "./scene-source.js";

/** A part's sound: all that its steps cued, tails included, as interleaved stereo floats. */
const SOUND_FILE = "sound.f32";

interface Samples {
  data: Float32Array;
  channels: 1 | 2;
}

/** Sample pairs in a shot's soundtrack. */
const soundLength = ({ frames, fps }: Shot): number => Math.round(frameTime(frames, fps) * SAMPLE_RATE);

const synthesized = new WeakMap<Sound, Samples>();
const decoded = new Map<string, Samples>();

/** A sound asset's samples, decoded once on each thread. */
export async function soundAsset({ assets, name: scene }: SceneSource, name: string): Promise<Samples> {
  const asset = assets.find((candidate) => candidate.name === name);
  if (asset?.kind !== "sound") throw new SceneError(`${scene} cues "${name}", which is not a sound.`);
  const samples = decoded.get(asset.hash) ?? { data: await decodeSound(asset.path), channels: 2 };
  decoded.set(asset.hash, samples);
  return samples;
}

function synthesize(sound: Sound, simulation: Simulation, seed: string): Samples {
  const known = synthesized.get(sound);
  if (known) return known;
  const data = simulation.aside("in a sound", ["sound"], 0, () => {
    if (!(sound.seconds > 0 && sound.seconds <= LIMITS.soundSeconds)) {
      throw new RangeError(`a sound lasts up to ${LIMITS.soundSeconds} seconds, not ${sound.seconds}`);
    }
    const samples = new Float32Array(Math.ceil(sound.seconds * SAMPLE_RATE));
    sound.synthesize(samples, SAMPLE_RATE, createRandom(seed, "sound"));
    if (!samples.every(Number.isFinite)) throw new RangeError("a sound has samples that are not finite");
    return samples;
  });
  synthesized.set(sound, { data, channels: 1 });
  return { data, channels: 1 };
}

/** Mixes a part's cues into its folder. Returns the sample at which that mix starts, or null if nothing is heard. */
export async function writePartSound(
  folder: string,
  cues: readonly Cue[],
  { source, shot, simulation }: { source: SceneSource; shot: Shot; simulation: Simulation },
): Promise<number | null> {
  const stride = shot.loop?.kind === "period" ? shot.loop.stride : 1;
  const voices = [];
  for (const cue of cues) {
    const { sound, tick, pitch } = cue;
    const samples =
      typeof sound === "string" ? await soundAsset(source, sound) : synthesize(sound, simulation, shot.seed);
    const onset = Math.round(
      ((tick / simulation.settings.rate - frameTime(shot.start, shot.fps)) / stride) * SAMPLE_RATE,
    );
    const end = Math.min(soundLength(shot), onset + Math.floor((samples.data.length / samples.channels - 1) / pitch));
    if (end > Math.max(0, onset)) voices.push({ ...cue, ...samples, onset, end });
  }
  if (!voices.length) return null;

  const start = Math.max(0, voices[0].onset);
  const mix = new Float32Array(2 * (voices.reduce((last, { end }) => Math.max(last, end), 0) - start));
  for (const { data, channels, onset, end, gain, pan, pitch } of voices) {
    for (let side = 0; side < 2; side++) {
      // Equal power across the field, scaled so that the centre leaves a sound as it is.
      const level = gain * Math.sqrt(side ? 1 + pan : 1 - pan);
      const channel = side % channels;
      for (let at = Math.max(start, onset); at < end; at++) {
        const position = (at - onset) * pitch;
        const whole = Math.floor(position);
        const before = data[whole * channels + channel];
        mix[2 * (at - start) + side] +=
          level * (before + (data[(whole + 1) * channels + channel] - before) * (position - whole));
      }
    }
  }
  writeFileSync(join(folder, SOUND_FILE), bytesOf(mix));
  return start;
}

export interface SoundPart {
  folder: string;
  soundStart: number | null;
}

const BLOCK = SAMPLE_RATE;

/** The sum of the parts' sounds, a second at a time. Only the parts that sound in that second are in memory. */
function* mixParts(parts: readonly SoundPart[], length: number): Generator<Float32Array> {
  const waiting = parts.flatMap(({ folder, soundStart }) =>
    soundStart === null ? [] : [{ folder, start: soundStart }],
  );
  let sounding: { start: number; data: Float32Array }[] = [];
  for (let from = 0; from < length; from += BLOCK) {
    const block = new Float32Array(2 * Math.min(BLOCK, length - from));
    while (waiting.length && waiting[0].start < from + BLOCK) {
      const [{ folder, start }] = waiting.splice(0, 1);
      sounding.push({ start, data: new Float32Array(new Uint8Array(readFileSync(join(folder, SOUND_FILE))).buffer) });
    }
    for (const { start, data } of sounding) {
      const shift = 2 * (from - start);
      for (let i = Math.max(0, -shift), end = Math.min(block.length, data.length - shift); i < end; i++)
        block[i] += data[i + shift];
    }
    sounding = sounding.filter(({ start, data }) => start + data.length / 2 > from + BLOCK);
    yield block;
  }
}

/** Below full scale by enough that a lossy audio codec's overshoot does not clip either. */
const CEILING = 0.8;
/** Floats in one step of the limiter's gain: 5 ms of stereo. */
const WINDOW = 480;
/** How much the gain may recover in a window. */
const RELEASE = 1.02;

/** A look-ahead limiter: the gain is already down when a peak arrives, so loud mixes get quieter and never clip. */
function* limit(blocks: Iterable<Float32Array>): Generator<Float32Array> {
  const safeGain = (samples: Float32Array | undefined, from: number) => {
    let peak = CEILING;
    for (let i = from, end = Math.min(from + WINDOW, samples?.length ?? 0); i < end; i++) {
      peak = Math.max(peak, Math.abs((samples as Float32Array)[i]));
    }
    return CEILING / peak;
  };
  let gain = 1;
  const apply = (block: Float32Array, next?: Float32Array) => {
    for (let from = 0; from < block.length; from += WINDOW) {
      const here = safeGain(block, from);
      const ahead = from + WINDOW < block.length ? safeGain(block, from + WINDOW) : safeGain(next, 0);
      const [begin, finish] = [Math.min(gain, here), Math.min(gain * RELEASE, here, ahead)];
      for (let i = from, end = Math.min(from + WINDOW, block.length); i < end; i++) {
        block[i] *= begin + ((finish - begin) * (i - from)) / WINDOW;
      }
      gain = finish;
    }
    return block;
  };
  let held: Float32Array | undefined;
  for (const block of blocks) {
    if (held) yield apply(held, block);
    held = block;
  }
  if (held) yield apply(held);
}

/** Writes the whole soundtrack of a shot as a WAV file. */
export function writeSoundtrack(path: string, shot: Shot, parts: readonly SoundPart[]): void {
  const length = soundLength(shot);
  writeWav(path, length, limit(mixParts(parts, length)));
}
