import type { PartWriter } from "../encode/format.js";
import { FORMATS } from "../encode/formats.js";
import { soundKbps } from "../encode/sound-rate.js";
import { SAMPLE_RATE } from "../encode/wav.js";
import { frameTime } from "../sim/timeline.js";
import { planChunks } from "./chunks.js";
import { type Film, openFilm } from "./film.js";
import { sizeOf } from "./publish.js";
import { fingerprint, type Recipe, shotOf } from "./recipe.js";
import type { SceneSource } from "./scene-source.js";
import { clipOf } from "./stamp.js";
import { Tally } from "./tally.js";

export interface SampleTask {
  source: SceneSource;
  recipe: Recipe;
  /** Two empty folders to encode in. */
  folders: [string, string];
  timeLimit?: number;
  /** The memory of a `Tally`, through which the task is cancelled. */
  tally: SharedArrayBuffer;
}

/** Bytes that an output is likely to take. */
export interface SizeEstimate {
  pictures: number;
  sound: number;
}

const MOST_RUNS = 6;
/** Seconds that a cue is taken to sound for. A lossy codec spends next to nothing on the silence between. */
const CUE_SECONDS = 0.5;

/** Runs of frames spread over a clip, about a tenth of it. A run shows what a frame costs after the one before. */
function planRuns(frames: number): { starts: number[]; length: number } {
  const count = Math.max(1, Math.min(MOST_RUNS, Math.floor(frames / 20)));
  const length = Math.min(frames, 16, Math.max(4, Math.round(frames / 10 / count)));
  const starts = Array.from({ length: count }, (_, run) => Math.floor(((run + 0.5) * (frames - length)) / count));
  return { starts, length };
}

/** Returns a function that gives the bytes of the sound track, judging by the cues so far. */
function listenTo(film: Film, { encoding, frames, fps, loop }: Recipe): () => number {
  if (!FORMATS[encoding.format].sound || encoding.mute || loop?.kind === "pingpong") return () => 0;
  const { rate } = film.reel.simulation.settings;
  const spans = new Set<number>();
  film.onCue = ({ tick }) => spans.add(Math.floor(tick / rate / CUE_SECONDS));
  return () => {
    const seconds = frameTime(frames, fps);
    if (encoding.format === "mov") return spans.size ? seconds * SAMPLE_RATE * 4 : 0;
    const share = Math.min(1, (spans.size * CUE_SECONDS * rate) / (film.reel.simulation.tick || 1));
    return share * seconds * soundKbps(encoding) * 125;
  };
}

/** Estimates an output's size from a few of its frames. */
export async function sampleSize({ source, recipe, folders, timeLimit, tally }: SampleTask): Promise<SizeEstimate> {
  const format = FORMATS[recipe.encoding.format];
  const { starts, length } = planRuns(recipe.frames);
  const open = () => openFilm(source, shotOf(recipe), timeLimit);
  const film = await open();
  const soundBytes = listenTo(film, recipe);
  async function* firstFrames() {
    const other = await open();
    for (const start of starts) for await (const { pixels } of other.frames(start, start + 1)) yield pixels;
  }

  // One writer gets whole runs and the other only their first frames, so the difference is free of the jumps between runs.
  const counts = [starts.length * length, starts.length];
  const writers: PartWriter[] = [];
  try {
    for (const [i, count] of counts.entries()) {
      // An encoder may keep what it learns of a clip under its stamp, and must not take this one for the real one.
      const clip = { ...clipOf(recipe), frames: count, stamp: () => `sample of ${fingerprint(recipe)}` };
      writers.push(await (await format.load()).openPart(clip, { folder: folders[i], first: 0, count }, firstFrames));
    }
    for (const start of starts) {
      for await (const { index, pixels } of film.frames(start, start + length)) {
        new Tally(tally).throwIfCancelled();
        for (const writer of index === start ? writers : writers.slice(0, 1)) await writer.write(pixels);
      }
    }
    await Promise.all(writers.map((writer) => writer.close()));
  } catch (error) {
    await Promise.allSettled(writers.map(async (writer) => writer.abort()));
    throw error;
  }

  const [runs, jumps] = folders.map(sizeOf);
  const perFrame = Math.max(1, (runs - jumps) / (counts[0] - counts[1] || 1));
  // Each part of a video starts with a key frame.
  const keys = format.ffmpeg ? Math.max(1, planChunks(recipe).length / starts.length) : 1;
  return { pictures: jumps * keys + perFrame * (recipe.frames - starts.length), sound: soundBytes() };
}
