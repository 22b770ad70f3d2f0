import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bytesOf } from "../../base/bytes.js";
import { readFloats, SAMPLE_RATE, writeWav } from "../../encode/wav.js";
import type { SceneSource } from "../../scene/source.js";
import type { Cue } from "../../sim/scene.js";
import type { Simulation } from "../../sim/simulation.js";
import { frameTime, type Timeline } from "../../sim/timeline.js";
import type { FrameSpec } from "../recipe/recipe.js";
import { limit } from "./limiter.js";
import { type Mix, mixVoices, sumMixes, type Voice } from "./mixer.js";
import { samplesOf } from "./samples.js";

/** A part's sound: all that its steps cued, tails included, as interleaved stereo floats. */
const SOUND_FILE = "sound.f32";

/** Sample pairs in an output's soundtrack. */
const soundLength = ({ frames, fps }: FrameSpec): number => Math.round(frameTime(frames, fps) * SAMPLE_RATE);

/** The sum of a chunk's cues. Undefined if none of them is heard. */
export async function mixCues(
  cues: readonly Cue[],
  timeline: Timeline,
  { source, spec, simulation }: { source: SceneSource; spec: FrameSpec; simulation: Simulation },
): Promise<Mix | undefined> {
  const voices: Voice[] = [];
  for (const { sound, tick, gain, pan, pitch } of cues) {
    const seconds = timeline.secondsOf(tick);
    // After a late start, most cues have long since died away.
    if (typeof sound !== "string" && seconds + sound.seconds / pitch < 0) continue;
    const samples = await samplesOf(sound, { source, simulation, seed: spec.seed });
    voices.push({ ...samples, gain, pan, pitch, onset: Math.round(seconds * SAMPLE_RATE) });
  }
  return mixVoices(voices, soundLength(spec));
}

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

/** Writes the whole soundtrack of an output as a WAV file, a second at a time. */
export function writeSoundtrack(path: string, spec: FrameSpec, parts: readonly SoundPart[]): void {
  const length = soundLength(spec);
  const mixes = parts.flatMap(({ folder, soundStart }) =>
    soundStart === null ? [] : [{ start: soundStart, load: () => readFloats(join(folder, SOUND_FILE)) }],
  );
  writeWav(path, length, limit(sumMixes(mixes, length, SAMPLE_RATE)));
}
