import { rmSync } from "node:fs";
import { crc32 } from "node:zlib";
import { bytesOf } from "../base/bytes.js";
import { fingerprint } from "../base/hashes.js";
import type { PartWriter } from "../encode/format.js";
import { FORMATS } from "../encode/formats.js";
import type { SceneSource } from "../scene/source.js";
import type { Cue } from "../sim/scene.js";
import { fpsValue } from "../sim/timeline.js";
import { type FrameSequence, openSequence, type SequenceFrame } from "./frames/frame-sequence.js";
import { beginPart, finishPart, type PartRecord, partsId, type Seam } from "./output/parts.js";
import { Tally } from "./pool/task-progress.js";
import type { Chunk } from "./recipe/chunks.js";
import { type FrameSpec, type Recipe, specOf } from "./recipe/recipe.js";
import { encoderSettingsOf, type Toolchain } from "./recipe/stamp.js";

export interface ChunkTask {
  source: SceneSource;
  /** Recipes of one shot, each with the folder that its parts go to. The frames are drawn once for all. */
  outputs: { recipe: Recipe; parts: string; maker?: Toolchain }[];
  chunk: Chunk;
  timeLimit?: number;
  /** Whether each record also gets a CRC-32 of every frame, as `checksums`. */
  checksums?: boolean;
  /** The memory of a `Tally`. */
  tally?: SharedArrayBuffer;
}

/** The film of this thread's last chunk. The next usually follows it, and goes on from its state. */
let resting: { key: string; sequence: FrameSequence } | undefined;

const hasSound = ({ encoding, loop }: Recipe) =>
  !!FORMATS[encoding.format].sound && !encoding.mute && loop?.kind !== "pingpong";

const seamOf = (frame: SequenceFrame): Seam => ({
  state: frame.stateHash(),
  pixels: crc32(bytesOf(frame.pixels.data)),
});

function noticesOf({ renderer }: FrameSequence, { scene, fps }: FrameSpec): string[] {
  if (!renderer.repeatsFrames) return [];
  const rates = `${+fpsValue(fps).toFixed(3)} fps from ${renderer.simulation.settings.rate} steps a second`;
  return [`${scene.name} does not use "alpha" in draw, so at ${rates} some frames repeat.`];
}

async function* sampleFrames(source: SceneSource, spec: FrameSpec, wanted: number, timeLimit?: number) {
  const sequence = await openSequence(source, spec, timeLimit);
  const count = Math.min(wanted, spec.frames);
  for (let i = 0; i < count; i++) {
    const index = Math.floor(((i + 0.5) * spec.frames) / count);
    for await (const { pixels } of sequence.frames(index, index + 1)) yield pixels;
  }
}

/** Steps up to a chunk, then draws and encodes it. Returns the record of each output's part. */
export async function drawChunk({
  source,
  outputs,
  chunk,
  timeLimit,
  checksums,
  tally: memory,
}: ChunkTask): Promise<PartRecord[]> {
  const tally = new Tally(memory);
  tally.throwIfCancelled();
  const spec = specOf(outputs[0].recipe);
  const { first, count } = chunk;
  const cues: Cue[] = [];
  const listen = outputs.some(({ recipe }) => hasSound(recipe)) ? (cue: Cue) => cues.push(cue) : undefined;

  const drafts: string[] = [];
  const writers: PartWriter[] = [];
  try {
    for (const { recipe, parts, maker } of outputs) {
      const folder = beginPart(parts, chunk.index);
      drafts.push(folder);
      const encoder = await FORMATS[recipe.encoding.format].load();
      const sample = (frames: number) => sampleFrames(source, spec, frames, timeLimit);
      writers.push(await encoder.openPart(encoderSettingsOf(recipe, maker), { folder, first, count }, sample));
    }

    // The encoders come first, so that ffmpeg starts while the scene does.
    const key = fingerprint([spec, source.path, timeLimit ?? null]);
    // The first chunk listens from the very start, for sounds that still ring on its first frame.
    const sequence =
      first > 0 && resting?.key === key
        ? resting.sequence
        : await openSequence(source, spec, timeLimit, first ? undefined : listen);
    resting = undefined;

    const seams: Seam[] = [];
    const sums: number[] = [];
    const [lead, last] = [first - 1, first + count - 1];
    if (outputs.every(({ recipe }) => FORMATS[recipe.encoding.format].sound === "only")) {
      for (const index of first ? [lead, last] : [last]) {
        sequence.renderer.seek(sequence.position(index));
        seams.push({ state: sequence.renderer.simulation.hash(), pixels: null });
        sequence.onCue = listen;
      }
      tally.add(count);
    } else {
      for await (const frame of sequence.frames(Math.max(0, lead), last + 1)) {
        tally.throwIfCancelled();
        if (frame.index === lead || frame.index === last) seams.push(seamOf(frame));
        if (frame.index === lead) for (const writer of writers) writer.follow?.(frame.pixels);
        else {
          for (const writer of writers) await writer.write(frame.pixels);
          if (checksums) sums.push(crc32(bytesOf(frame.pixels.data)));
          tally.add(1);
        }
        sequence.onCue = listen;
      }
    }
    // The last frame stays on screen for a while, and the steps in that time are heard.
    if (listen && last + 1 === spec.frames) sequence.renderer.seek(sequence.position(spec.frames));
    sequence.onCue = undefined;

    const records: PartRecord[] = [];
    for (const [i, { recipe, parts }] of outputs.entries()) {
      const heard = hasSound(recipe) && cues.length > 0;
      const { simulation } = sequence.renderer;
      const soundStart = heard
        ? await (await import("./sound/soundtrack.js")).writePartSound(drafts[i], cues, { source, spec, simulation })
        : null;
      await writers[i].close();
      const edges = { before: first ? seams[0] : null, last: seams[seams.length - 1] };
      records.push(
        finishPart(drafts[i], parts, {
          ...chunk,
          id: partsId(recipe),
          maker: outputs[i].maker,
          ...(checksums && { checksums: sums }),
          ...edges,
          soundStart,
          notices: noticesOf(sequence, spec),
        }),
      );
    }
    if (last + 1 < spec.frames) resting = { key, sequence };
    return records;
  } catch (error) {
    await Promise.allSettled(writers.map(async (writer) => writer.abort()));
    for (const draft of drafts) rmSync(draft, { recursive: true, force: true });
    throw error;
  }
}
