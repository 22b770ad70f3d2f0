import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Workspace } from "../render/workspace.js";
import { UsageError } from "../sim/errors.js";
import { formatManifest, MANIFEST_FILE, type Manifest } from "./manifest.js";

/** A change to a folder of goldens. New files wait in `staging`, and nothing else is touched before `commit`. */
export class GoldenUpdate {
  readonly staging: string;
  readonly #folder: string;
  readonly #workspace: Workspace;

  constructor(folder: string) {
    this.#folder = folder;
    this.#workspace = new Workspace(join(folder, MANIFEST_FILE), false);
    this.staging = this.#workspace.subfolder();
  }

  /** Moves the staged `records` in and deletes `stale`. It never yields midway, so no signal splits it. */
  commit(recorded: Manifest, records: Manifest, stale: readonly string[] = []): void {
    if (!records.size && !stale.length) return;
    const inFolder = (file: string) => join(this.#folder, file);
    const blocked = [...records.keys(), ...stale]
      .map(inFolder)
      .find((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
    if (blocked) throw new UsageError(`Cannot write ${blocked}: it is a folder.`);
    const manifest = new Map([...recorded, ...records]);
    for (const file of stale) manifest.delete(file);
    // The last write that a full disk can refuse comes before the first rename.
    writeFileSync(join(this.staging, MANIFEST_FILE), formatManifest(manifest));
    for (const file of [...records.keys(), MANIFEST_FILE]) renameSync(join(this.staging, file), inFolder(file));
    for (const file of stale) rmSync(inFolder(file), { force: true });
  }

  close(): void {
    this.#workspace.close();
  }
}
