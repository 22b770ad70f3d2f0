import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bytesOf } from "../../base/bytes.js";
import { readFloats, SAMPLE_RATE, writeWav } from "../../encode/wav.js";
import { frameTime } from "../../sim/timeline.js";
import { copiesOf, type FrameSpec, lengthOf, type Recipe } from "../recipe/recipe.js";
import { limit } from "./limiter.js";
import { type Mix, sumMixes } from "./mixer.js";
import { withMusic } from "./music.js";

/** A part's sound: all that its steps cued, tails included, as interleaved stereo floats. */
const SOUND_FILE = "sound.f32";

const samplesIn = (frames: number, { fps }: FrameSpec): number => Math.round(frameTime(frames, fps) * SAMPLE_RATE);

/** Sample pairs in one play of an output. */
export const soundLength = (spec: FrameSpec): number => samplesIn(spec.frames + (spec.hold ?? 0), spec);

/** Stores a mix in a part's folder, and returns the sample at which it starts. */
export function writePartSound(folder: string, mix: Mix): number {
  writeFileSync(join(folder, SOUND_FILE), bytesOf(mix.data));
  return mix.start;
}

/** A part's folder, and what `writePartSound` returned for it. */
export interface SoundPart {
  folder: string;
  soundStart: number | null;
}

/** Writes an output's whole soundtrack as a WAV file, a second at a time. `music` is the path of a sound file. */
export async function writeSoundtrack(
  path: string,
  recipe: Recipe,
  parts: readonly SoundPart[],
  music?: string,
): Promise<void> {
  const [length, copies] = [samplesIn(lengthOf(recipe), recipe), copiesOf(recipe)];
  const mixes = Array.from({ length: copies }, (_, copy) => Math.round((copy * length) / copies)).flatMap((shift) =>
    parts.flatMap(({ folder, soundStart }) =>
      soundStart === null ? [] : [{ start: shift + soundStart, load: () => readFloats(join(folder, SOUND_FILE)) }],
    ),
  );
  const sounds = sumMixes(mixes, length, SAMPLE_RATE);
  const blocks = music
    ? await withMusic(sounds, { music, length, isAlone: !mixes.length, scratch: dirname(path) })
    : sounds;
  writeWav(path, length, limit(blocks));
}
