import { rmSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { PartWriter } from "../encode/format.js";
import { FORMATS } from "../encode/formats.js";
import type { Cue } from "../sim/scene.js";
import { bytesOf } from "../sim/state-view.js";
import { fpsValue } from "../sim/timeline.js";
import type { Chunk } from "./chunks.js";
import { paceCompiler } from "./compiler-pace.js";
import { type Film, type FilmFrame, openFilm } from "./film.js";
import { beginPart, finishPart, type PartRecord, partsId, type Seam } from "./parts.js";
import { fingerprint, type Recipe, type Shot, shotOf } from "./recipe.js";
import type { SceneSource } from "./scene-source.js";
import { clipOf, type Maker } from "./stamp.js";
import { Tally } from "./tally.js";

export interface ChunkTask {
  source: SceneSource;
  /** Recipes of one shot, each with the folder that its parts go to. The frames are drawn once for all. */
  outputs: { recipe: Recipe; parts: string; maker?: Maker }[];
  chunk: Chunk;
  timeLimit?: number;
  /** Whether each record also gets a CRC-32 of every frame, as `checksums`. */
  checksums?: boolean;
  /** The memory of a `Tally`. */
  tally?: SharedArrayBuffer;
}

/** The film of this thread's last chunk. The next usually follows it, and goes on from its state. */
let resting: { key: string; film: Film } | undefined;

const hasSound = ({ encoding, loop }: Recipe) =>
  !!FORMATS[encoding.format].sound && !encoding.mute && loop?.kind !== "pingpong";

const seamOf = (frame: FilmFrame): Seam => ({ state: frame.stateHash(), pixels: crc32(bytesOf(frame.pixels.data)) });

function noticesOf({ reel }: Film, { scene, fps }: Shot): string[] {
  if (!reel.repeatsFrames) return [];
  const rates = `${+fpsValue(fps).toFixed(3)} fps from ${reel.simulation.settings.rate} steps a second`;
  return [`${scene.name} does not use "alpha" in draw, so at ${rates} some frames repeat.`];
}

async function* sampleFrames(source: SceneSource, shot: Shot, wanted: number, timeLimit?: number) {
  const film = await openFilm(source, shot, timeLimit);
  const count = Math.min(wanted, shot.frames);
  for (let i = 0; i < count; i++) {
    const index = Math.floor(((i + 0.5) * shot.frames) / count);
    for await (const { pixels } of film.frames(index, index + 1)) yield pixels;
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
  const shot = shotOf(outputs[0].recipe);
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
      const sample = (frames: number) => sampleFrames(source, shot, frames, timeLimit);
      writers.push(await encoder.openPart(clipOf(recipe, maker), { folder, first, count }, sample));
    }

    paceCompiler();
    // The encoders come first, so that ffmpeg starts while the scene does.
    const key = fingerprint([shot, source.path, timeLimit ?? null]);
    // The first chunk listens from the very start, for sounds that still ring on its first frame.
    const film =
      first > 0 && resting?.key === key
        ? resting.film
        : await openFilm(source, shot, timeLimit, first ? undefined : listen);
    resting = undefined;

    const seams: Seam[] = [];
    const sums: number[] = [];
    const [lead, last] = [first - 1, first + count - 1];
    if (outputs.every(({ recipe }) => FORMATS[recipe.encoding.format].sound === "only")) {
      for (const index of first ? [lead, last] : [last]) {
        film.reel.seek(film.position(index));
        seams.push({ state: film.reel.simulation.hash(), pixels: null });
        film.onCue = listen;
      }
      tally.add(count);
    } else {
      for await (const frame of film.frames(Math.max(0, lead), last + 1)) {
        tally.throwIfCancelled();
        if (frame.index === lead || frame.index === last) seams.push(seamOf(frame));
        if (frame.index === lead) for (const writer of writers) writer.follow?.(frame.pixels);
        else {
          for (const writer of writers) await writer.write(frame.pixels);
          if (checksums) sums.push(crc32(bytesOf(frame.pixels.data)));
          tally.add(1);
        }
        film.onCue = listen;
      }
    }
    // The last frame stays on screen for a while, and the steps in that time are heard.
    if (listen && last + 1 === shot.frames) film.reel.seek(film.position(shot.frames));
    film.onCue = undefined;

    const records: PartRecord[] = [];
    for (const [i, { recipe, parts }] of outputs.entries()) {
      const heard = hasSound(recipe) && cues.length > 0;
      const { simulation } = film.reel;
      const soundStart = heard
        ? await (await import("./soundtrack.js")).writePartSound(drafts[i], cues, { source, shot, simulation })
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
          notices: noticesOf(film, shot),
        }),
      );
    }
    if (last + 1 < shot.frames) resting = { key, film };
    return records;
  } catch (error) {
    await Promise.allSettled(writers.map(async (writer) => writer.abort()));
    for (const draft of drafts) rmSync(draft, { recursive: true, force: true });
    throw error;
  }
}
