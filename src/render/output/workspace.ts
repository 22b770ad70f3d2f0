import { accessSync, constants, existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { messageOf, UsageError } from "../../base/errors.js";
import { discard, entriesOf, isAbandoned, keepAlive, leaseName, tag } from "../../base/lease.js";
import { FORMATS } from "../../encode/formats.js";
import { recoverFrames } from "./frame-swap.js";
import { copyPart, isPartName } from "./parts.js";
import { checkTarget, STDOUT, type Target } from "./target.js";

/**
 * A hidden folder where an output is built, on the same volume so that it can be renamed into place.
 * Its name says which output it is for and which process owns it, so a later run can tell what a dead one left.
 */
export class Workspace {
  /** Where the output goes. A link is followed, so that it stays a link. */
  readonly out: string;
  readonly folder: string;
  readonly parts: string;
  readonly #release: () => void;

  /** Refuses a place that cannot be written. With `adopt`, it takes over the parts that an interrupted run left. */
  constructor(target: Target, adopt = false) {
    const { out, format } = target;
    const isFolder = FORMATS[format].folder;
    const existing = checkTarget(target);
    this.out = existing ? realpathSync(out) : out;
    const beside = out === STDOUT ? tmpdir() : dirname(this.out);
    // Inside an existing output folder, since that may be a volume of its own, or in a parent that is read-only.
    const home = isFolder && existing ? this.out : beside;
    const prefix = `.${tag(basename(this.out))}.motionsim-`;
    this.folder = join(home, prefix + leaseName());
    this.parts = join(this.folder, "parts");
    try {
      mkdirSync(home, { recursive: true });
      if (existing) accessSync(this.out, constants.W_OK);
      if (isFolder && existing) recoverFrames(this.out);
      mkdirSync(this.parts, { recursive: true });
    } catch (error) {
      throw new UsageError(`Cannot write ${out}: ${messageOf(error)}`);
    }
    this.#release = keepAlive(this.folder);

    // A folder that did not exist at the start of an earlier run has that run's workspace beside it.
    for (const other of [...new Set([home, beside])].flatMap((place) => workspacesIn(place, prefix))) {
      if (other === this.folder) continue;
      const abandoned = isAbandoned(other);
      // One that seems alive may be that of a container that was killed a moment ago, so its parts are copied.
      if (adopt) this.#adopt(other, abandoned ? renameSync : copyPart);
      if (abandoned) discard(other);
    }
  }

  #adopt(other: string, take: (from: string, to: string) => void): void {
    try {
      for (const part of entriesOf(join(other, "parts"), isPartName)) {
        const own = join(this.parts, basename(part));
        if (!existsSync(own)) take(part, own);
      }
    } catch {
      // Another run took them first. What is not here, or not whole, is drawn again.
    }
  }

  /** A new empty folder inside. */
  subfolder(): string {
    return mkdtempSync(join(this.folder, "work-"));
  }

  /** Removes it, or with `keepParts` all but the finished parts, if there are any. Returns how many it kept. */
  close(keepParts = false): number {
    this.#release();
    const kept = keepParts ? entriesOf(this.parts, isPartName).length : 0;
    if (!kept) {
      discard(this.folder);
      return 0;
    }
    entriesOf(this.folder, (name) => name !== "parts").forEach(discard);
    entriesOf(this.parts, (name) => !isPartName(name)).forEach(discard);
    try {
      // With no owner at the end of its name, the next run may take it at once, from any machine.
      renameSync(this.folder, `${this.folder}-kept`);
    } catch {
      // The disk is full, and the parts are as safe under the old name.
    }
    return kept;
  }
}

function workspacesIn(place: string, prefix: string): string[] {
  try {
    return entriesOf(place, (name) => name.startsWith(prefix));
  } catch {
    // A folder can be open to writing and closed to listing.
    return [];
  }
}
