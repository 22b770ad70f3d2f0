import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { MotionsimError, SceneError, UsageError } from "../../base/errors.js";
import { linkOrCopy, move } from "../../base/files.js";
import { fingerprint } from "../../base/hashes.js";
import { discard, entriesOf, hasLease, isAbandoned, keepAlive, leaseName } from "../../base/lease.js";
import { isFrameFile } from "../../encode/png/files.js";
import type { Chunk } from "../recipe/chunks.js";
import type { Recipe } from "../recipe/recipe.js";
import { type Toolchain, thisToolchain } from "../recipe/stamp.js";
import { renameIfFree } from "./frame-swap.js";

export const PART_VERSION = 1;
const RECORD_FILE = "part.json";

/** What a frame at the edge of a part was. Both neighbours make it, and they must agree. */
export interface Seam {
  state: string;
  /** Null where nothing is drawn. */
  pixels: number | null;
}

/** The record of one finished chunk, stored with its files. */
export interface PartRecord extends Chunk {
  version: typeof PART_VERSION;
  /** Of the recipe and the motionsim version. */
  id: string;
  /** What drew and encoded it. */
  maker?: Toolchain;
  /** The frame before the first; null for an output's first part. */
  before: Seam | null;
  last: Seam;
  /** The sample at which the part's sound starts; null for silence. */
  soundStart: number | null;
  notices: string[];
  /** The CRC-32 of each frame's pixels, where the task asked for them. */
  checksums?: number[];
  /** The CRC-32 of each file, by name. */
  files: Record<string, number>;
}

/** Parts can be joined only with others of the same id. */
export const partsId = (recipe: Recipe, version = thisToolchain().motionsim): string => fingerprint([recipe, version]);

export const partFolder = (parts: string, index: number): string =>
  join(parts, `part-${String(index).padStart(4, "0")}`);

export const isPartName = (name: string): boolean => /^part-\d{4,}$/.test(name);

const isManifestName = (name: string): boolean => /^recipe-[0-9a-f]{16}\.json$/.test(name);

const DRAFT = ".unfinished-";

/** A folder to write a part in, which no reader takes for a finished one. */
export function beginPart(parts: string, index: number): string {
  const draft = partFolder(parts, index) + DRAFT + leaseName();
  mkdirSync(draft, { recursive: true });
  // This ends by itself once the folder is renamed or removed.
  keepAlive(draft);
  return draft;
}

/** Removes what dead processes left of these chunks. Those of others may only be silent, in a long replay. */
export function clearDrafts(parts: string, chunks: readonly Chunk[]): void {
  const names = new Set(chunks.map(({ index }) => partFolder("", index)));
  entriesOf(parts, (name) => name.includes(DRAFT) && names.has(name.split(DRAFT)[0]))
    .filter((draft) => hasLease(draft) && isAbandoned(draft))
    .forEach(discard);
}

/** The names that encoders and the mixer give a part's files. */
const PART_FILES = /^(part\.json|frames|video|whole|stamp\.txt|sound\.f32|(strip|frame)-\d+(\.png)?)$/;

/** Whether a part's folder, whole or damaged, holds nothing but what we wrote. True where there is none. */
export function isOurPart(folder: string): boolean {
  if (!existsSync(folder)) return true;
  if (!lstatSync(folder).isDirectory()) return false;
  // A Mac leaves this file in every folder that it shows.
  const names = readdirSync(folder).filter((name) => name !== ".DS_Store");
  // Frames alone may be anybody's, unless a recipe of ours lies beside them.
  const hasRecord = names.includes(RECORD_FILE) || entriesOf(dirname(folder), isManifestName).length > 0;
  return names.every((name) => hasRecord && PART_FILES.test(name));
}

/** Refuses chunks whose parts would replace somebody else's files. */
export function refuseForeignParts(parts: string, chunks: readonly Chunk[]): void {
  const foreign = chunks.map(({ index }) => partFolder(parts, index)).find((folder) => !isOurPart(folder));
  if (foreign) throw new UsageError(`${foreign} holds files that motionsim did not write. Give another --parts.`);
}

/** Removes a part, all at once. */
export function removePart(folder: string): void {
  const removed = folder + DRAFT + leaseName();
  try {
    move(folder, removed);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  discard(removed);
}

/** Copies a part, by links where the volume allows. `readPart` tells whether the copy is whole. */
export function copyPart(from: string, to: string): void {
  removePart(to);
  mkdirSync(to, { recursive: true });
  for (const file of entriesOf(from)) linkOrCopy(file, join(to, basename(file)));
}

const readBuffer = Buffer.allocUnsafeSlow(1 << 18);

function checksum(path: string): number {
  const file = openSync(path, "r");
  try {
    let sum = 0;
    for (let size = readSync(file, readBuffer); size; size = readSync(file, readBuffer)) {
      sum = crc32(readBuffer.subarray(0, size), sum);
    }
    return sum;
  } finally {
    closeSync(file);
  }
}

/** Makes a part visible, all at once. If another worker finished the same chunk first, its part stands. */
export function finishPart(draft: string, parts: string, contents: Omit<PartRecord, "version" | "files">): PartRecord {
  const files = Object.fromEntries(readdirSync(draft).map((name) => [name, checksum(join(draft, name))]));
  const record: PartRecord = { version: PART_VERSION, ...contents, files };
  writeFileSync(join(draft, RECORD_FILE), JSON.stringify({ ...record, checksum: fingerprint(record) }));
  const folder = partFolder(parts, record.index);
  while (!renameIfFree(draft, folder)) {
    const rival = findPart(parts, record.id, record, record.maker);
    if (rival) {
      discard(draft);
      return rival;
    }
    removePart(folder);
  }
  return record;
}

/** A part's record as it was written, without a look at its files. Undefined if it is gone or has been changed. */
export function readRecord(folder: string): PartRecord | undefined {
  try {
    const { checksum: expected, ...record } = JSON.parse(readFileSync(join(folder, RECORD_FILE), "utf8"));
    return fingerprint(record) === expected ? record : undefined;
  } catch {
    return undefined;
  }
}

export type PartFault = "missing" | "damaged" | "from another recipe";

/** A part left by another process, with all of its files checked; or what is wrong with it. */
export function readPart(parts: string, id: string, { index, first, count }: Chunk): PartRecord | PartFault {
  const folder = partFolder(parts, index);
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch {
    return "missing";
  }
  const record = readRecord(folder);
  if (!record) return "damaged";
  if (record.version !== PART_VERSION || record.id !== id) return "from another recipe";
  if (record.index !== index || record.first !== first || record.count !== count) return "damaged";
  try {
    const isWhole = ([name, sum]: [string, number]) => names.includes(name) && checksum(join(folder, name)) === sum;
    const isStray = (name: string) => isFrameFile(name) && !(name in record.files);
    return Object.entries(record.files).every(isWhole) && !names.some(isStray) ? record : "damaged";
  } catch {
    return "damaged";
  }
}

/** As in `linux-x64 with canvas 1.2.1 and ffmpeg 7.1`. */
export function describeToolchain({ platform = "unknown", canvas, ffmpeg, encoder }: Partial<Toolchain> = {}): string {
  return [platform, canvas && `with canvas ${canvas}`, ffmpeg && `and ffmpeg ${ffmpeg}`, encoder && `(${encoder})`]
    .filter(Boolean)
    .join(" ");
}

export const isSameToolchain = (a?: Toolchain, b?: Toolchain): boolean => describeToolchain(a) === describeToolchain(b);

/** A whole part that is just what `toolchain` would make of the chunk, if there is one. */
export function findPart(parts: string, id: string, chunk: Chunk, toolchain?: Toolchain): PartRecord | undefined {
  const part = readPart(parts, id, chunk);
  return typeof part === "object" && isSameToolchain(part.maker, toolchain) ? part : undefined;
}

/** Refuses parts from unlike machines: their pixels differ a little, and their video streams may not fit together. */
export function checkToolchains(records: readonly PartRecord[]): void {
  const odd = records.find(({ maker }) => !isSameToolchain(maker, records[0].maker));
  if (!odd) return;
  const [one, other] = [records[0], odd].map(
    ({ index, maker }) => `${partFolder("", index)} was made on ${describeToolchain(maker)}`,
  );
  throw new MotionsimError(`${one}, but ${other}. Render all parts on one platform, with one ffmpeg build.`);
}

/** Refuses parts that disagree about a frame: the output would depend on who drew what. */
export function checkSeams({ scene, start }: Recipe, records: readonly PartRecord[]): void {
  for (let i = 1; i < records.length; i++) {
    const [{ last }, { before, first }] = [records[i - 1], records[i]];
    const frame = start + first - 1;
    if (before?.state !== last.state) {
      throw new SceneError(
        `${scene.name} is not deterministic: two runs reached different states at frame ${frame} ` +
          `(${last.state} and ${before?.state}). "motionsim verify" finds where they part.`,
      );
    }
    if (before.pixels !== last.pixels) {
      throw new SceneError(
        `${scene.name} drew frame ${frame} in two different ways from the same state. ` +
          "Its draw must not keep anything, such as a counter, from one call to the next, unless the scene has persist: true.",
      );
    }
  }
}
