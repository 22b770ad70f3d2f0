import { randomBytes } from "node:crypto";
import { readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { shortHash } from "./hashes.js";

// Work in progress lives in folders whose names end in a lease: the machine and process that own them,
// so that a later run can tell what a dead one left.

/** Eight hex digits that stand for a text in a file name. */
export const tag = (text: string): string => shortHash(text).slice(0, 8);

const HOST = tag(hostname());
const LEASE = /([0-9a-f]{8})-(\d+)-[0-9a-f]{8}$/;

/** How often an owner shows that it is alive, and after how long a silent one on another machine counts as dead. */
const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 10 * 60_000;

/** A new ending for the name of a folder of this process. */
export const leaseName = (): string => `${HOST}-${process.pid}-${randomBytes(4).toString("hex")}`;

export const hasLease = (folder: string): boolean => LEASE.test(basename(folder));

/** Shows other machines that a folder is in use, until the function that it returns is called. */
export function keepAlive(folder: string): () => void {
  const beat = () => {
    try {
      utimesSync(folder, new Date(), new Date());
    } catch {
      clearInterval(timer);
    }
  };
  const timer = setInterval(beat, HEARTBEAT_MS).unref();
  return () => clearInterval(timer);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Whether nothing has touched a folder for a long time. */
export function isSilent(folder: string): boolean {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return !!stats && Date.now() - stats.mtimeMs > SILENCE_MS;
}

/** Whether a folder's owner is gone, or it has none. */
export function isAbandoned(folder: string): boolean {
  const [, host, pid] = LEASE.exec(basename(folder)) ?? [];
  if (!host) return true;
  if (host !== HOST) return isSilent(folder);
  if (Number(pid) !== process.pid) return !isRunning(Number(pid));
  // In a restarted container, a dead owner's process id is often ours.
  const stats = statSync(folder, { throwIfNoEntry: false });
  return !!stats && stats.ctimeMs < Date.now() - 1000 * process.uptime();
}

/** The paths in a folder whose names pass a test; none if there is no such folder. */
export function entriesOf(folder: string, wanted: (name: string) => boolean = () => true): string[] {
  try {
    return readdirSync(folder)
      .filter(wanted)
      .map((name) => join(folder, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    return [];
  }
}

/** Removes work in progress. What will not go, such as another user's, is left for a later run. */
export function discard(path: string): void {
  try {
    // Retries cover an ffmpeg that is still closing its file there.
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {}
}
