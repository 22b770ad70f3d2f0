import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { shortHash } from "../../../base/hashes.js";
import { pathFrom } from "../../page/files.js";
import type { SceneSource } from "../../source.js";

const TEXT = /\.(txt|csv|tsv|json|geojson|ndjson|xml|svg|css|html?|[cm]?[jt]s|md|ya?ml|obj|dat|xyz)$/i;

/** What a file holds, or a folder's sorted names as JSON. Text is the same however it was saved. */
function contentsOf(path: string): Buffer {
  if (statSync(path).isDirectory()) {
    // The hidden files are those that systems and tools leave behind.
    const names = readdirSync(path).filter((name) => !name.startsWith("."));
    return Buffer.from(JSON.stringify(names.sort()));
  }
  const bytes = readFileSync(path);
  if (!TEXT.test(path) || !isUtf8(bytes) || bytes.includes(0)) return bytes;
  return Buffer.from(new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n"));
}

/**
 * The files that a scene reads as it runs. While it is outlined, it may read any, and each is counted in its content
 * hash. After that it may read only those.
 */
export class SceneFiles {
  /** What a relative path starts from. */
  readonly folder: string;
  /** The hash of each file and folder that is counted, by absolute path. */
  readonly counted: Record<string, string>;
  readonly #isOutlining: boolean;
  /** Sources and assets, which the content hash covers already. */
  readonly #covered: Set<string>;

  constructor({ path, files, assets, readable }: SceneSource) {
    this.folder = path ? dirname(path) : process.cwd();
    this.counted = { ...readable };
    this.#isOutlining = !readable;
    this.#covered = new Set([...files, ...assets.map((asset) => asset.path)]);
  }

  resolve(name: string | URL): string {
    const text = String(name);
    return text.startsWith("file:") ? fileURLToPath(text) : resolve(this.folder, text);
  }

  /** A path from the scene's folder, spelled the same on every system. */
  nameOf(path: string): string {
    return pathFrom(this.folder, path);
  }

  exists(name: string | URL): boolean {
    return existsSync(this.resolve(name)) && !!this.read(name);
  }

  /** Takes a path or a `file:` URL. */
  read(name: string | URL): Buffer {
    const path = this.resolve(name);
    const shown = JSON.stringify(this.nameOf(path));
    if (!existsSync(path)) {
      const message = `there is no file ${path}. A scene's relative paths start from its own folder.`;
      throw Object.assign(new Error(message), { code: "ENOENT" });
    }
    const expected = this.counted[path];
    if (!expected && !this.#isOutlining && !this.#covered.has(path)) {
      throw new Error(
        `${shown} is not counted in the scene's content hash, so a change to it would go unnoticed. ` +
          `Read it at the scene's top level, or write its whole path in the scene, as ${shown}.`,
      );
    }
    const contents = contentsOf(path);
    if (this.#isOutlining) this.counted[path] = shortHash(contents);
    else if (expected && expected !== shortHash(contents)) throw new Error(`${shown} changed while the scene ran.`);
    return contents;
  }
}
