import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { SceneError } from "../sim/errors.js";
import type { Chunk } from "./chunks.js";
import { fingerprint, type Recipe } from "./recipe.js";
import { type Maker, thisMaker } from "./stamp.js";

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
  maker?: Maker;
  /** The frame before the first; null for an output's first part. */
  before: Seam | null;
  last: Seam;
  /** The sample at which the part's sound starts; null for silence. */
  soundStart: number | null;
  notices: string[];
  /** The CRC-32 of each file, by name. */
  files: Record<string, number>;
}

/** Parts can be joined only with others of the same id. */
export const partsId = (recipe: Recipe): string => fingerprint([recipe, thisMaker().motionsim]);

export const partFolder = (parts: string, index: number): string =>
  join(parts, `part-${String(index).padStart(4, "0")}`);

/** A folder to write a part in, which no reader takes for a finished one. */
export function beginPart(parts: string, index: number): string {
  mkdirSync(parts, { recursive: true });
  return mkdtempSync(`${partFolder(parts, index)}.unfinished-`);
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
  try {
    renameSync(draft, folder);
  } catch {
    const rival = readPart(parts, record.id, record);
    if (typeof rival === "object") {
      rmSync(draft, { recursive: true });
      return rival;
    }
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  }
  return record;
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
  try {
    const { checksum: expected, ...record } = JSON.parse(readFileSync(join(folder, RECORD_FILE), "utf8"));
    if (fingerprint(record) !== expected) return "damaged";
    if (record.version !== PART_VERSION || record.id !== id) return "from another recipe";
    if (record.index !== index || record.first !== first || record.count !== count) return "damaged";
    const isWhole = ([name, sum]: [string, unknown]) => names.includes(name) && checksum(join(folder, name)) === sum;
    return Object.entries(record.files).every(isWhole) ? record : "damaged";
  } catch {
    return "damaged";
  }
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
          "Its draw must not keep anything, such as a counter, from one call to the next.",
      );
    }
  }
}
