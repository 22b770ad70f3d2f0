import { SAMPLE_RATE } from "../../encode/wav.js";
import type { SceneSource } from "../../scene/source.js";
import type { Cue } from "../../sim/scene.js";
import type { FrameRenderer } from "../frames/frame-renderer.js";
import type { FrameSpec } from "../recipe/recipe.js";
import { type Mix, mixVoices, type Voice } from "./mixer.js";
import { samplesOf } from "./samples.js";
import { soundLength } from "./soundtrack.js";

/** Gathers what a chunk's steps cue, and mixes it. */
export class CueList {
  readonly #source: SceneSource;
  readonly #spec: FrameSpec;
  readonly #cues: Cue[] = [];
  #isAudible: (cue: Cue) => boolean = () => true;

  constructor(source: SceneSource, spec: FrameSpec) {
    this.#source = source;
    this.#spec = spec;
  }

  readonly add = (cue: Cue): void => {
    if (this.#isAudible(cue)) this.#cues.push(cue);
  };

  /** From now on, drops the cues that die away before the output starts. A late start would pile up millions. */
  async dropEarlyCues({ timeline, simulation }: FrameRenderer): Promise<void> {
    const [source, { seed }] = [this.#source, this.#spec];
    const seconds = new Map<string, number>();
    for (const { name } of source.assets.filter(({ kind }) => kind === "sound")) {
      const { data, channels } = await samplesOf(name, { source, simulation, seed });
      seconds.set(name, data.length / channels / SAMPLE_RATE);
    }
    const lengthOf = ({ sound }: Cue) => (typeof sound === "string" ? (seconds.get(sound) ?? Infinity) : sound.seconds);
    this.#isAudible = (cue) => !(timeline.secondsOf(cue.tick) + lengthOf(cue) / cue.pitch < 0);
  }

  /** Undefined if nothing is heard. */
  async mix({ timeline, simulation }: FrameRenderer): Promise<Mix | undefined> {
    const voices: Voice[] = [];
    for (const { sound, tick, gain, pan, pitch } of this.#cues) {
      const samples = await samplesOf(sound, { source: this.#source, simulation, seed: this.#spec.seed });
      voices.push({ ...samples, gain, pan, pitch, onset: Math.round(timeline.secondsOf(tick) * SAMPLE_RATE) });
    }
    return mixVoices(voices, soundLength(this.#spec));
  }
}
