import { fingerprint } from "../../base/hashes.js";
import { ENCODERS } from "../../encode/encoders.js";
import type { PartWriter } from "../../encode/format.js";
import { FORMATS } from "../../encode/formats.js";
import { soundKbps } from "../../encode/video/sound-rate.js";
import { SAMPLE_RATE } from "../../encode/wav.js";
import type { SceneSource } from "../../scene/source.js";
import { frameTime } from "../../sim/timeline.js";
import { type FrameSequence, openSequence } from "../frames/frame-sequence.js";
import { sizeOf } from "../output/publish.js";
import { TaskProgress } from "../pool/task-progress.js";
import { planChunks } from "../recipe/chunks.js";
import { copiesOf, hasSound, lengthOf, type Recipe, specOf } from "../recipe/recipe.js";
import { encoderSettingsOf } from "../recipe/stamp.js";

export interface SampleTask {
  source: SceneSource;
  recipe: Recipe;
  /** Two empty folders to encode in. */
  folders: [string, string];
  timeLimit?: number;
  /** The memory of a `TaskProgress`, through which the task is cancelled. */
  progress: SharedArrayBuffer;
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
function listenTo(sequence: FrameSequence, recipe: Recipe): () => number {
  const { encoding, fps } = recipe;
  const frames = lengthOf(recipe);
  if (!hasSound(recipe) && !encoding.music) return () => 0;
  const { rate } = sequence.renderer.simulation.settings;
  const spans = new Set<number>();
  sequence.onCue = ({ tick }) => spans.add(Math.floor(tick / rate / CUE_SECONDS));
  return () => {
    const seconds = frameTime(frames, fps);
    if (encoding.format === "mov") return spans.size || encoding.music ? seconds * SAMPLE_RATE * 4 : 0;
    const share = encoding.music
      ? 1
      : Math.min(1, (spans.size * CUE_SECONDS * rate) / (sequence.renderer.simulation.tick || 1));
    return share * seconds * soundKbps(encoding) * 125;
  };
}

/** Estimates an output's size from a few of its frames. */
export async function sampleSize({ source, recipe, folders, timeLimit, progress }: SampleTask): Promise<SizeEstimate> {
  const format = FORMATS[recipe.encoding.format];
  const { starts, length } = planRuns(recipe.frames);
  const open = () => openSequence(source, specOf(recipe), timeLimit);
  const sequence = await open();
  const soundBytes = listenTo(sequence, recipe);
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
      const clip = {
        ...encoderSettingsOf(recipe),
        frames: count,
        hold: 0,
        stamp: () => `sample of ${fingerprint(recipe)}`,
      };
      writers.push(
        await ENCODERS[recipe.encoding.format].openPart(clip, { folder: folders[i], first: 0, count }, firstFrames),
      );
    }
    for (const start of starts) {
      for await (const { index, pixels } of sequence.frames(start, start + length)) {
        new TaskProgress(progress).throwIfCancelled();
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
  const pictures = jumps * keys + perFrame * (recipe.frames - starts.length);
  return { pictures: pictures * copiesOf(recipe), sound: soundBytes() };
}
