import { dirname, join, relative } from "node:path";
import { UsageError } from "../../base/errors.js";
import { shortHash } from "../../base/hashes.js";
import { dataUrlBytes } from "../../raster/images/decode.js";
import { pathOf } from "./address.js";
import { isFile, readPageFile } from "./files.js";
import type { Resource } from "./page-host.js";
import type { PageSource } from "./page-source.js";

/** Gives a running page its files, and none that its content hash does not cover. */
export class PageFiles {
  /** The files that it asked for and that do not exist, by their paths from the current folder. */
  readonly missing: Set<string>;
  /** The hashes of the files that it may read, by their paths from the page's folder. */
  readonly readable: Record<string, string>;
  readonly #folder: string;
  readonly #sources: string[];
  /** In the run that comes before the content hash, any file may be read, and is added to it. */
  readonly #isFirstRun: boolean;

  constructor({ document, readable, missing, defaults }: PageSource, sources: string[]) {
    this.missing = new Set(missing.map((path) => relative(".", path)));
    this.readable = { ...readable };
    this.#folder = dirname(document);
    this.#sources = sources;
    this.#isFirstRun = !defaults;
  }

  read(address: string): Resource {
    const inline = dataUrlBytes(address);
    if (inline) return { kind: "local", bytes: inline };
    const name = URL.canParse(address) ? pathOf(new URL(address)) : address;
    if (name === undefined) return { kind: "remote" };
    const path = join(this.#folder, name);
    const shown = relative(".", path);
    if (!isFile(path)) {
      this.missing.add(shown);
      return { kind: "local", bytes: undefined };
    }
    const bytes = readPageFile(path);
    const [hash, known] = [shortHash(bytes), Object.hasOwn(this.readable, name) && this.readable[name]];
    if (known && known !== hash) throw new UsageError(`${shown} changed while the page was running. Run this again.`);
    if (!known && !this.#sources.includes(path)) {
      if (!this.#isFirstRun) {
        throw new UsageError(
          `The page loads ${shown}, a name that its code does not spell out, so its content hash does not cover that file. ` +
            `Put the string ${JSON.stringify(name)} anywhere in one of its scripts.`,
        );
      }
      this.readable[name] = hash;
    }
    return { kind: "local", bytes };
  }
}
