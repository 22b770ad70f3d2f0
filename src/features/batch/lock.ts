import { existsSync } from "node:fs";
import { basename, extname, join, relative } from "node:path";
import * as v from "valibot";
import { UsageError } from "../../base/errors.js";
import { writeAtomically } from "../../base/files.js";
import type { Notify } from "../../base/run-context.js";
import { readText } from "../../base/text.js";
import type { Project } from "../project/project.js";

const LOCK_VERSION = 1;
/** The most finished work that a kill can make the lock file forget. */
const SAVE_INTERVAL_MS = 1000;

const recordSchema = v.object({
  /** The version that last rendered it. */
  motionsim: v.string(),
  /** The scene's content hash. */
  scene: v.string(),
  /** Of the rest of the recipe as asked for, and the size budget. */
  options: v.string(),
  /** Of the frames and the sound that went into the file, and of how they were to be encoded. */
  frames: v.nullable(v.string()),
  /** Of the bytes that were written. */
  file: v.string(),
});

/** What an output was built from, and what came of it. */
export type LockRecord = v.InferOutput<typeof recordSchema>;

const lockSchema = v.object({ version: v.literal(LOCK_VERSION), outputs: v.record(v.string(), recordSchema) });

export const lockPath = ({ folder, name }: Project): string => join(folder, `${basename(name, extname(name))}.lock`);

/** The lock file: a record of each output, by name. It holds no date and nothing of the machine. */
export class Lock {
  readonly #path: string;
  readonly #records = new Map<string, LockRecord>();
  /** The text that stands for what is on disk, whatever the line endings there. */
  #saved = "";
  #savedMs = performance.now();

  constructor(path: string, notify: Notify) {
    this.#path = path;
    const text = existsSync(path) ? readText(path) : undefined;
    const lock = text === undefined ? { outputs: {} } : this.#parse(text);
    for (const [name, record] of Object.entries<LockRecord>(lock?.outputs ?? {})) this.#records.set(name, record);
    if (lock) this.#saved = this.#text();
    else notify(`${relative(".", path)} is damaged, perhaps by a merge, so no output counts as current.`);
  }

  get(name: string): LockRecord | undefined {
    return this.#records.get(name);
  }

  set(name: string, record: LockRecord): void {
    this.#records.set(name, v.parse(recordSchema, record));
    if (performance.now() - this.#savedMs > SAVE_INTERVAL_MS) this.save();
  }

  /** Forgets every output but these. */
  keepOnly(names: ReadonlySet<string>): void {
    for (const name of this.#records.keys()) if (!names.has(name)) this.#records.delete(name);
  }

  /** Writes the file if anything in it has changed. */
  save(): void {
    const text = this.#text();
    if (text === this.#saved) return;
    writeAtomically(this.#path, text);
    [this.#saved, this.#savedMs] = [text, performance.now()];
  }

  #text(): string {
    const outputs = Object.fromEntries([...this.#records].sort(([a], [b]) => (a < b ? -1 : 1)));
    return `${JSON.stringify({ lockedBy: "motionsim batch", version: LOCK_VERSION, outputs }, null, 2)}\n`;
  }

  #parse(text: string): v.InferOutput<typeof lockSchema> | undefined {
    const name = relative(".", this.#path);
    // A project file named yarn.yaml must not cost anyone their yarn.lock.
    if (text.trim() && !text.includes("motionsim")) {
      throw new UsageError(`${name} is not a lock file of motionsim. Remove it, or rename the project file.`);
    }
    const json = v.safeParse(v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() })), text);
    if (json.success && json.output.version > LOCK_VERSION) {
      throw new UsageError(`${name} has version ${json.output.version}; this motionsim reads version ${LOCK_VERSION}.`);
    }
    const lock = v.safeParse(lockSchema, json.output);
    return lock.success ? lock.output : undefined;
  }
}
