import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, relative } from "node:path";
import { messageOf, UsageError } from "../../base/errors.js";
import { readingFile } from "../../base/files.js";
import { shortHash } from "../../base/hashes.js";
import type { Encoding } from "../../encode/encoding.js";
import { decodeSound, decodeSoundInto, SAMPLE_RATE } from "../../encode/wav.js";

/** Seconds over which music fades out, or a quarter of a shorter clip. */
const FADE_SECONDS = 2;
/** Its level beside a scene's sounds: 6 dB down. */
export const UNDER_SOUNDS = 0.5;

/** The level of music at a sample pair of a soundtrack that has `length` of them. */
export const fadeAt = (pair: number, length: number): number =>
  Math.min(1, (length - pair) / Math.min(FADE_SECONDS * SAMPLE_RATE, length / 4));

/** What a recipe says of a music file. It refuses one that cannot be played, before any frame is drawn. */
export async function identifyMusic(path: string): Promise<NonNullable<Encoding["music"]>> {
  const name = relative(".", path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no sound file ${name}`);
  await decodeSound(path, 0.1).catch((error) => {
    throw new UsageError(`Cannot play ${name}: ${messageOf(error)}`);
  });
  return { name: basename(path), hash: shortHash(readFileSync(path)) };
}

/** Refuses a file that is not the music that a recipe names. `advice` says where to get it. */
export async function requireMusic({ music }: Encoding, path: string | undefined, advice: string): Promise<void> {
  if (!music || (path && existsSync(path) && (await identifyMusic(path)).hash === music.hash)) return;
  const found = path ? `${relative(".", path)} is not that file` : "it is not here";
  throw new UsageError(`The recipe has the music ${music.name}, but ${found}. ${advice}`);
}

/** Adds music to the blocks of a soundtrack of `length` sample pairs. It is decoded into the folder `scratch`. */
export async function withMusic(
  blocks: Iterable<Float32Array>,
  { music, length, isAlone, scratch }: { music: string; length: number; isAlone: boolean; scratch: string },
): Promise<Iterable<Float32Array>> {
  const decoded = await decodeSoundInto(scratch, music, length / SAMPLE_RATE);
  const level = isAlone ? 1 : UNDER_SOUNDS;
  return (function* () {
    let done = 0;
    for (const block of blocks) {
      const bytes = readingFile(decoded, (read) => read(4 * done, block.byteLength));
      for (let i = 0; i < bytes.length / 4; i++) {
        block[i] += level * fadeAt((done + i) >> 1, length) * bytes.readFloatLE(4 * i);
      }
      done += block.length;
      yield block;
    }
  })();
}
