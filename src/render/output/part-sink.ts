import { rmSync } from "node:fs";
import { ENCODERS } from "../../encode/encoders.js";
import type { PartWriter, SampleFrames } from "../../encode/format.js";
import type { Pixels } from "../../sim/scene.js";
import type { Chunk } from "../recipe/chunks.js";
import { hasSound, type Recipe } from "../recipe/recipe.js";
import { encoderSettingsOf, partOf, repeatsOf, type Toolchain } from "../recipe/stamp.js";
import type { Mix } from "../sound/mixer.js";
import { writePartSound } from "../sound/soundtrack.js";
import { beginPart, finishPart, type PartRecord, partsId } from "./parts.js";

/** An output, the folder that its parts go to, and what makes them. */
export interface PartTarget {
  recipe: Recipe;
  parts: string;
  toolchain?: Toolchain;
}

/** What drawing a chunk gives beside its pixels. */
export type ChunkFacts = Pick<PartRecord, "before" | "last" | "notices" | "checksums"> & { sound?: Mix };

/** Encodes one chunk's frames into a part of each output. Pixels need to last only until a call has settled. */
export interface PartSink {
  /** Where each part is being written. */
  folders: string[];
  /** Takes the frame before the chunk's first. */
  follow(pixels: Pixels): void | Promise<void>;
  /** `isLast` marks the output's last frame, which may be held. */
  write(pixels: Pixels, isLast: boolean): Promise<void>;
  /** Only for one video. */
  raw?: PartWriter["raw"];
  finish(facts: ChunkFacts): Promise<PartRecord[]>;
  /** Ends its programs, and removes what it has written. */
  abort(): Promise<void>;
}

export async function openPartSink(targets: PartTarget[], chunk: Chunk, sample: SampleFrames): Promise<PartSink> {
  const drafts: string[] = [];
  const writers: PartWriter[] = [];
  const abort = async () => {
    await Promise.allSettled(writers.map(async (writer) => writer.abort()));
    for (const draft of drafts) rmSync(draft, { recursive: true, force: true });
  };
  try {
    for (const { recipe, parts, toolchain } of targets) {
      const folder = beginPart(parts, chunk.index);
      drafts.push(folder);
      const encoder = ENCODERS[recipe.encoding.format];
      writers.push(await encoder.openPart(encoderSettingsOf(recipe, toolchain), partOf(recipe, chunk, folder), sample));
    }
  } catch (error) {
    await abort();
    throw error;
  }
  return {
    folders: drafts,
    raw: writers.length === 1 ? writers[0].raw : undefined,
    follow(pixels) {
      for (const writer of writers) writer.follow?.(pixels);
    },
    async write(pixels, isLast) {
      for (const [i, writer] of writers.entries()) {
        for (let more = isLast ? repeatsOf(targets[i].recipe) : 0; more >= 0; more--) await writer.write(pixels);
      }
    },
    async finish({ sound, ...facts }) {
      const records: PartRecord[] = [];
      for (const [i, { recipe, parts, toolchain }] of targets.entries()) {
        const soundStart = sound && hasSound(recipe) ? writePartSound(drafts[i], sound) : null;
        await writers[i].close();
        records.push(
          finishPart(drafts[i], parts, { ...chunk, id: partsId(recipe), maker: toolchain, ...facts, soundStart }),
        );
      }
      return records;
    },
    abort,
  };
}
