import { LIMITS } from "../../../base/limits.js";
import { decodeSound, SAMPLE_RATE } from "../../../encode/wav.js";
import type { FrameRenderer } from "../../../render/frames/frame-renderer.js";
import type { FrameSpec } from "../../../render/recipe/recipe.js";
import { type Mix, mixVoices, type Voice } from "../../../render/sound/mixer.js";
import { fadeAt, UNDER_SOUNDS } from "../../../render/sound/music.js";
import { samplesOf } from "../../../render/sound/samples.js";
import type { SceneSource } from "../../../scene/source.js";
import type { Cue } from "../../../sim/scene.js";
import { frameTime } from "../../../sim/timeline.js";

/** Sample pairs that the page has in hand beyond its frame, so that a late frame leaves no gap. */
const AHEAD = SAMPLE_RATE / 2;
/** Cues that are remembered while nobody listens, as in a long seek. */
const MOST_CUES = 1000;

const pairAt = (seconds: number) => Math.round(seconds * SAMPLE_RATE);
const endOf = ({ onset, data, channels, pitch }: Voice) => onset + data.length / channels / pitch;

/** The part of some voices that lies between two sample pairs. */
function mixBetween(voices: Voice[], from: number, to: number): Mix[] {
  const shifted = voices.map((voice) => ({ ...voice, onset: voice.onset - from })).sort((a, b) => a.onset - b.onset);
  const mix = from < to && mixVoices(shifted, to - from);
  return mix ? [{ start: from + mix.start, data: mix.data }] : [];
}

/** The music that was decoded last, which outlives the runs that tuning a parameter starts. */
let decoded: { key: string; data: Float32Array } | undefined;

/** Music as a render has it, faded out at the output's end. `revision` tells a file from itself after a save. */
export async function musicOf(
  path: string,
  revision: string,
  { frames, hold = 0, fps }: FrameSpec,
): Promise<Float32Array> {
  const seconds = Math.min(frameTime(frames + hold, fps), LIMITS.soundSeconds);
  const key = JSON.stringify([path, revision, seconds]);
  if (decoded?.key !== key) {
    const data = await decodeSound(path, seconds);
    for (let i = 0; i < data.length; i++) data[i] *= fadeAt(i >> 1, pairAt(seconds));
    decoded = { key, data };
  }
  return decoded.data;
}

/** Hands out a run's soundtrack in pieces, as its cues become known. The pieces overlap, and add up to the whole. */
export class SoundFeed {
  readonly #source: SceneSource;
  readonly #spec: FrameSpec;
  #cues: Cue[] = [];
  #voices: Voice[] = [];
  /** The sample pair up to which `#voices` and the music have been handed out. */
  #until = -Infinity;
  #hasCued = false;

  constructor(source: SceneSource, spec: FrameSpec) {
    this.#source = source;
    this.#spec = spec;
  }

  readonly hear = (cue: Cue): void => {
    this.#hasCued = true;
    if (this.#cues.push(cue) > 2 * MOST_CUES) this.#cues = this.#cues.slice(-MOST_CUES);
  };

  /** Call before the simulation starts again. */
  forget(): void {
    [this.#cues, this.#voices, this.#until] = [[], [], -Infinity];
  }

  /**
   * What has not been handed out, up to a little after `frame`, and the sample pair of that frame. With `isStart` the
   * page has dropped what it had, and gets all that is heard from the frame on.
   */
  async next(
    frame: number,
    { timeline, simulation }: FrameRenderer,
    { isStart, music }: { isStart: boolean; music?: Float32Array },
  ): Promise<{ now: number; mixes: Mix[] }> {
    const { fps, seed } = this.#spec;
    const now = pairAt(frameTime(frame, fps));
    // A cue's step lies before the frame that first shows it.
    const from = isStart && frame > 0 ? now : now - AHEAD;
    const to = Math.max(now + AHEAD, pairAt(frameTime(frame + 2, fps)));
    const fresh: Voice[] = [];
    for (const { sound, tick, gain, pan, pitch } of this.#cues.splice(0)) {
      const onset = pairAt(timeline.secondsOf(tick));
      if (typeof sound !== "string" && onset + pairAt(sound.seconds / pitch) < from) continue;
      fresh.push({ ...(await samplesOf(sound, { source: this.#source, simulation, seed })), gain, pan, pitch, onset });
    }
    const gain = this.#hasCued ? UNDER_SOUNDS : 1;
    const known: Voice[] = music
      ? [{ data: music, channels: 2, onset: 0, gain, pan: 0, pitch: 1 }, ...this.#voices]
      : this.#voices;
    const mixes = [
      ...mixBetween(known, isStart ? now : Math.max(from, this.#until), to),
      ...mixBetween(fresh, Math.max(0, from), to),
    ];
    this.#voices = [...this.#voices, ...fresh].filter((voice) => endOf(voice) > now);
    this.#until = to;
    return { now, mixes };
  }
}
