import { type Sound, synth, type Vec } from "motionsim";
import type { Step } from "./params.js";

/** Cued in every step of thrust; the copies overlap into one roar. */
export const roar = synth.noise({ seconds: 0.2, frequency: 420, resonance: 1.5, attack: 0.05, gain: 0.09 });

/** A ship, or a wave, appearing. */
export const warp = synth.echo(
  synth.tone({ seconds: 0.45, frequency: [110, 220, 880], wave: "triangle", attack: 0.3, gain: 0.16 }),
);

/** Cues a sound from a place on the stage, a little different each time. */
export function cueAt(sound: Sound, { x }: Vec, { cue, random, width }: Step, gain = 1, pitch = 1): void {
  cue(sound, { gain, pan: 1.4 * (x / width - 0.5), pitch: pitch * random.range(0.92, 1.08) });
}
