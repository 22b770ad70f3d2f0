import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { unwatchFile, watchFile } from "node:fs";
import { resolve, sep } from "node:path";

/** Polling, unlike change events, survives editors that replace a file, and folders mounted into a container. */
const POLL_MS = 100;

const isInstalled = (path: string) => path.includes(`${sep}node_modules${sep}`);

/** Notices when one of a scene's files is saved. */
export class SceneWatcher {
  /** Changes with each save. No two runs of the server have one in common. */
  revision = randomUUID();
  readonly #watched = new Set<string>();
  readonly #scene: string;
  #outdated = new AbortController();

  constructor(scene: string) {
    this.#scene = resolve(scene);
  }

  /** Aborts at the next save. */
  get outdated(): AbortSignal {
    // Every tab listens.
    setMaxListeners(0, this.#outdated.signal);
    return this.#outdated.signal;
  }

  /** Installed packages are many files that nobody edits, so they are left out, unless the scene itself is in one. */
  watch(files: readonly string[]): void {
    for (const file of files.map((name) => resolve(name))) {
      if (this.#watched.has(file) || (isInstalled(file) && !isInstalled(this.#scene))) continue;
      this.#watched.add(file);
      watchFile(file, { interval: POLL_MS }, this.#changed);
    }
  }

  close(): void {
    for (const file of this.#watched) unwatchFile(file, this.#changed);
  }

  readonly #changed = (): void => {
    this.#outdated.abort();
    this.#outdated = new AbortController();
    this.revision = randomUUID();
  };
}
