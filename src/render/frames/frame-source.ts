import { crc32 } from "node:zlib";
import { bytesOf } from "../../base/bytes.js";
import { fingerprint } from "../../base/hashes.js";
import { FORMATS } from "../../encode/formats.js";
import type { Pixels } from "../../sim/scene.js";
import { fpsValue } from "../../sim/timeline.js";
import type { ChunkFacts, PartSink } from "../output/part-sink.js";
import type { Seam } from "../output/parts.js";
import type { TaskProgress } from "../pool/task-progress.js";
import type { Chunk } from "../recipe/chunks.js";
import { type FrameSpec, hasSound, specOf } from "../recipe/recipe.js";
import { CueList } from "../sound/cues.js";
import { type FrameSequence, openSequence } from "./frame-sequence.js";
import type { FrameWork } from "./frame-work.js";
import { receiveSegment, type Segment } from "./segments.js";

/** The sequence of this thread's last chunk. The next usually follows it, and goes on from its state. */
let cached: { key: string; sequence: FrameSequence } | undefined;

const checksumOf = ({ data }: Pixels) => crc32(bytesOf(data));

function noticesOf({ renderer }: FrameSequence, { scene, fps, speed }: FrameSpec): string[] {
  const { notices } = renderer.simulation;
  if (!renderer.repeatsFrames) return [...notices];
  const rates = `${+fpsValue(fps).toFixed(3)} fps from ${renderer.simulation.settings.rate} steps a second${speed ? ` and speed ${speed}` : ""}`;
  return [...notices, `${scene.name} does not use "alpha" in draw, so at ${rates} some frames repeat.`];
}

/** Steps up to a chunk, and draws the frame before it and then its own into `sink`. Returns all else that it learnt. */
export async function feedFrames(
  { source, outputs, timeLimit, checksums }: FrameWork,
  { first, count }: Chunk,
  sink: Pick<PartSink, "follow" | "write" | "raw">,
  progress: TaskProgress,
  segments: readonly Segment[] = [],
): Promise<ChunkFacts> {
  const spec = specOf(outputs[0].recipe);
  const cues = new CueList(source, spec);
  const listen = outputs.some(({ recipe }) => hasSound(recipe)) ? cues.add : undefined;
  const key = fingerprint([spec, source.path, timeLimit ?? null]);
  // The first chunk listens from the very start, for sounds that still ring on its first frame.
  const sequence =
    first > 0 && cached?.key === key
      ? cached.sequence
      : await openSequence(source, spec, timeLimit, first ? undefined : listen);
  cached = undefined;
  const { renderer, timeline } = sequence;
  if (listen && first === 0 && spec.start > 0) await cues.dropEarlyCues(renderer);

  const seams: Seam[] = [];
  const sums: number[] = [];
  const [lead, last] = [first - 1, first + count - 1];
  if (outputs.every(({ recipe }) => FORMATS[recipe.encoding.format].holds === "sound")) {
    for (const index of first ? [lead, last] : [last]) {
      await renderer.seek(timeline.position(index));
      seams.push({ state: renderer.simulation.hash(), pixels: null });
      sequence.onCue = listen;
    }
    progress.add(count);
  } else {
    let next = Math.max(0, lead);
    const drawUpTo = async (end: number) => {
      for await (const { index, pixels, stateHash } of sequence.frames(next, end)) {
        progress.throwIfCancelled();
        if (index === lead || index === last) seams.push({ state: stateHash(), pixels: checksumOf(pixels) });
        if (index === lead) await sink.follow(pixels);
        else {
          await sink.write(pixels, index === spec.frames - 1);
          if (checksums) sums.push(checksumOf(pixels));
          progress.add(1);
        }
        sequence.onCue = listen;
      }
      next = end;
    };
    for (const segment of segments) {
      await drawUpTo(segment.first);
      if (!sink.raw) continue;
      for await (const frame of receiveSegment(segment, sink.raw.bytes)) {
        progress.throwIfCancelled();
        // This worker hears the steps' sounds, and takes them while the encoder is busy.
        await Promise.all([sink.raw.write(frame), renderer.seek(timeline.position(next++))]);
        progress.add(1);
      }
    }
    await drawUpTo(last + 1);
  }
  // The last frame stays on screen for a while, and the steps in that time are heard.
  if (listen && last + 1 === spec.frames) await renderer.seek(timeline.position(spec.frames));
  sequence.onCue = undefined;
  const sound = await cues.mix(renderer);
  if (last + 1 < spec.frames) cached = { key, sequence };
  const edges = { before: first ? seams[0] : null, last: seams[seams.length - 1] };
  return { ...(checksums && { checksums: sums }), ...edges, notices: noticesOf(sequence, spec), sound };
}

/** Up to `wanted` frames spread over a whole output, from a simulation of their own. */
export async function* sampleFrames({ source, outputs, timeLimit }: FrameWork, wanted: number): AsyncGenerator<Pixels> {
  const spec = specOf(outputs[0].recipe);
  const sequence = await openSequence(source, spec, timeLimit);
  const count = Math.min(wanted, spec.frames);
  for (let i = 0; i < count; i++) {
    const index = Math.floor(((i + 0.5) * spec.frames) / count);
    for await (const { pixels } of sequence.frames(index, index + 1)) yield pixels;
  }
}
