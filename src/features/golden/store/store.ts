import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { MotionsimError, UsageError } from "../../../base/errors.js";
import { move } from "../../../base/files.js";
import { Workspace } from "../../../render/output/workspace.js";
import { formatManifest } from "./format-manifest.js";
import { hasGoldenStamp, isAsRecorded } from "./golden-file.js";
import { MANIFEST_FILE, type Manifest, type Recorded, readManifest } from "./manifest.js";

/** Holds an update that is complete, while its files are moved into place. */
const COMMITTED = ".goldens.motionsim-committed";

/** Moves a committed update into place. It can be cut off anywhere and run again. */
function finishCommitted(folder: string): void {
  const committed = join(folder, COMMITTED);
  if (!existsSync(committed)) return;
  const moveIn = (file: string) => move(join(committed, file), join(folder, file));
  if (existsSync(join(committed, MANIFEST_FILE))) {
    const { manifest: kept, damage } = readManifest(committed);
    if (damage) {
      rmSync(committed, { recursive: true });
      throw new MotionsimError(`The update was dropped. ${damage}`);
    }
    for (const [file, golden] of readManifest(folder).manifest) {
      if (!kept.has(file) && isAsRecorded(join(folder, file), golden)) rmSync(join(folder, file));
    }
    readdirSync(committed)
      .filter((file) => kept.has(file))
      .forEach(moveIn);
    moveIn(MANIFEST_FILE);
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

  /** Stores `records`, moves the staged files in and deletes `stale`. One rename decides between the old set and the new. */
  commit(recorded: Manifest, records: Manifest, stale: readonly string[] = []): void {
    if (!records.size && !stale.length) return;
    for (const file of records.keys()) {
      const path = relative(".", join(this.#folder, file));
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new UsageError(`Cannot write ${path}: it is a folder.`);
      if (stats && !recorded.has(file) && !hasGoldenStamp(path)) {
        throw new UsageError(`${path} is no golden frame, so it is not replaced. Move it, or rename the golden.`);
      }
    }
    const manifest = new Map([...recorded, ...records]);
    for (const file of stale) manifest.delete(file);
    writeFileSync(join(this.staging, MANIFEST_FILE), formatManifest(manifest));
    move(this.staging, join(this.#folder, COMMITTED));
    finishCommitted(this.#folder);
  }

  close(): void {
    this.#workspace.close();
  }
}
