import { createHash } from "node:crypto";
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { hostname, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { messageOf, UsageError } from "../sim/errors.js";
import { STDOUT } from "./resolve-job.js";

const tag = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 8);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The workspaces that this process has open. In a container, a dead owner's process id is often ours too. */
const open = new Set<string>();

/**
 * A hidden folder where an output is built, on the same volume so that it can be renamed into place.
 * Its name says which output it is for and which process owns it, so a later run can tell what a dead one left.
 */
export class Workspace {
  /** Where the output goes. A link is followed, so that it stays a link. */
  readonly out: string;
  readonly folder: string;
  readonly parts: string;

  /** Refuses a place that cannot be written. With `adopt`, it takes over the parts that an interrupted run left. */
  constructor(out: string, isFolder: boolean, adopt = false) {
    const existing = out === STDOUT ? undefined : inspectTarget(out, isFolder);
    this.out = existing ? realpathSync(out) : out;
    // Inside an existing output folder, since that may be a volume of its own, or in a parent that is read-only.
    const home = out === STDOUT ? tmpdir() : isFolder && existing ? this.out : dirname(this.out);
    const prefix = `.${tag(basename(this.out))}.motionsim-${tag(hostname())}-`;
    try {
      mkdirSync(home, { recursive: true });
      if (existing) accessSync(this.out, constants.W_OK);
      this.folder = mkdtempSync(join(home, `${prefix}${process.pid}-`));
    } catch (error) {
      throw new UsageError(`Cannot write ${out}: ${messageOf(error)}`);
    }
    open.add(this.folder);
    this.parts = join(this.folder, "parts");

    for (const name of readdirSync(home).filter((entry) => entry.startsWith(prefix))) {
      const [left, owner] = [join(home, name), Number.parseInt(name.slice(prefix.length), 10)];
      if (owner === process.pid ? open.has(left) : isRunning(owner)) continue;
      try {
        if (adopt && !existsSync(this.parts)) renameSync(join(left, "parts"), this.parts);
      } catch {
        // It had no parts yet, or another run took them first.
      }
      remove(left);
    }
  }

  /** A new empty folder inside. */
  subfolder(): string {
    return mkdtempSync(join(this.folder, "work-"));
  }

  /** Removes it, or with `keepParts` all but the finished parts, if there are any. */
  close(keepParts = false): void {
    open.delete(this.folder);
    const parts = keepParts && existsSync(this.parts) ? readdirSync(this.parts) : [];
    if (!parts.some((name) => !name.includes("."))) {
      remove(this.folder);
      return;
    }
    for (const name of readdirSync(this.folder)) if (name !== "parts") remove(join(this.folder, name));
    for (const name of parts) if (name.includes(".")) remove(join(this.parts, name));
  }
}

/** Retries cover an ffmpeg that is still closing its file there. */
const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

function inspectTarget(out: string, isFolder: boolean): boolean {
  if (!existsSync(out)) return false;
  const stats = statSync(out);
  if (isFolder ? stats.isDirectory() : stats.isFile()) return true;
  const kind = stats.isDirectory() ? "a folder" : stats.isFile() ? "a file" : "a device or a pipe";
  throw new UsageError(`Cannot write ${out}: it is ${kind}.`);
}
