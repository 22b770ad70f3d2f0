import { existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MotionsimError, UsageError } from "../../base/errors.js";
import { Workspace } from "../../render/output/workspace.js";
import { formatManifest, MANIFEST_FILE, type Manifest, type Recorded, readManifest } from "./manifest.js";

/** Holds an update that is complete, while its files are moved into place. */
const COMMITTED = ".goldens.motionsim-committed";

/** Moves a committed update into place. It can be cut off anywhere and run again. */
function finishCommitted(folder: string): void {
  const committed = join(folder, COMMITTED);
  if (!existsSync(committed)) return;
  const move = (file: string) => renameSync(join(committed, file), join(folder, file));
  if (existsSync(join(committed, MANIFEST_FILE))) {
    const { manifest: kept, damage } = readManifest(committed);
    if (damage) {
      rmSync(committed, { recursive: true });
      throw new MotionsimError(`The update was dropped. ${damage}`);
    }
    for (const file of readManifest(folder).manifest.keys())
      if (!kept.has(file)) rmSync(join(folder, file), { force: true });
    readdirSync(committed)
      .filter((file) => kept.has(file))
      .forEach(move);
    move(MANIFEST_FILE);
  }
  rmSync(committed, { recursive: true });
}

/** What is recorded in a folder. An update that was killed in its last moment is finished first. */
export function readRecorded(folder: string): Recorded {
  finishCommitted(folder);
  return readManifest(folder);
}

/** A change to a folder of goldens. New files wait in `staging`, and nothing else is touched before `commit`. */
export class GoldenUpdate {
  readonly staging: string;
  readonly #folder: string;
  readonly #workspace: Workspace;

  constructor(folder: string) {
    this.#folder = folder;
    this.#workspace = new Workspace({ out: join(folder, MANIFEST_FILE), format: "still", reads: [] });
    this.staging = this.#workspace.subfolder();
  }

  /** Moves the staged `records` in and deletes `stale`. One rename decides between the old set and the new. */
  commit(recorded: Manifest, records: Manifest, stale: readonly string[] = []): void {
    if (!records.size && !stale.length) return;
    const blocked = [...records.keys(), ...stale]
      .map((file) => join(this.#folder, file))
      .find((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
    if (blocked) throw new UsageError(`Cannot write ${blocked}: it is a folder.`);
    const manifest = new Map([...recorded, ...records]);
    for (const file of stale) manifest.delete(file);
    writeFileSync(join(this.staging, MANIFEST_FILE), formatManifest(manifest));
    renameSync(this.staging, join(this.#folder, COMMITTED));
    finishCommitted(this.#folder);
  }

  close(): void {
    this.#workspace.close();
  }
}
