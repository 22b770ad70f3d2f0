import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { UsageError } from "../../base/errors.js";
import { move } from "../../base/files.js";
import { entriesOf, isAbandoned, isSilent, leaseName } from "../../base/lease.js";
import { packagePath } from "../../base/package.js";
import { isFrameFile } from "../../encode/png/files.js";

// No system call replaces some of a folder's files at once, and the folder itself must stay: it may hold other files,
// or be a mount point. So the new frames first enter it with one rename, as a swap. From then on the swap is always
// carried to its end, by whoever finds it, and while it is there it keeps other renders waiting.

/** Holds one folder, named after its owner, with the frames still to move and a list of all the new frames. */
const SWAP = ".motionsim-swap";
const LIST = "frames.json";
const FRAMES = "frames";
const RETRY_MS = 25;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? "";

/** Renames a folder, unless another has that name. Only on Windows does an empty one count. */
export function renameIfFree(from: string, to: string): boolean {
  let isTaken = false;
  try {
    move(from, to, () => (isTaken = existsSync(to)));
    return true;
  } catch (error) {
    if (isTaken || ["ENOTEMPTY", "EEXIST"].includes(codeOf(error))) return false;
    throw error;
  }
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It is gone, or another render's swap is in it.
  }
}

/** Takes over a swap and finishes it. Of several processes that try, one does. */
export function finishSwap(swap: string): void {
  const [own, out] = [join(dirname(swap), leaseName()), dirname(dirname(swap))];
  try {
    utimesSync(swap, new Date(), new Date());
    move(swap, own);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    throw error;
  }
  try {
    for (const name of existsSync(join(own, FRAMES)) ? readdirSync(join(own, FRAMES)) : []) {
      move(join(own, FRAMES, name), join(out, name));
    }
    if (existsSync(join(own, LIST))) {
      const kept = new Set(JSON.parse(readFileSync(join(own, LIST), "utf8")));
      for (const path of entriesOf(out, (name) => isFrameFile(name) && !kept.has(name))) rmSync(path);
    }
  } catch (error) {
    move(own, join(dirname(own), "failed"));
    throw error;
  }
  rmSync(own, { recursive: true });
  removeIfEmpty(dirname(own));
}

/** Finishes a swap that a dead process left in a folder. */
export function recoverFrames(out: string): void {
  // After a restart, its owner's process id may be another program's, which would hold up every render.
  for (const swap of entriesOf(join(out, SWAP))) if (isAbandoned(swap) || isSilent(swap)) finishSwap(swap);
  removeIfEmpty(join(out, SWAP));
}

/** Replaces the frames in `out` with those in `built`, and leaves all its other files alone. */
export async function swapFrames(built: string, out: string, signal?: AbortSignal): Promise<void> {
  const older = readdirSync(out, { withFileTypes: true }).filter(({ name }) => isFrameFile(name));
  const obstacle = older.find((entry) => entry.isDirectory());
  if (obstacle) throw new UsageError(`Cannot write ${join(out, obstacle.name)}: it is a folder.`);

  const owner = leaseName();
  const prepared = join(dirname(built), `swap-${owner}`);
  mkdirSync(join(prepared, owner), { recursive: true });
  writeFileSync(join(prepared, owner, LIST), JSON.stringify(readdirSync(built)));
  move(built, join(prepared, owner, FRAMES));
  while (!renameIfFree(prepared, join(out, SWAP))) {
    recoverFrames(out);
    await setTimeout(RETRY_MS, undefined, { signal });
  }

  const swap = join(out, SWAP, owner);
  if (older.length) {
    // A kill would leave old and new frames mixed, so they are moved by a process that outlives this one.
    const mover = spawn(process.execPath, [packagePath("dist/swap-worker.cjs"), swap], {
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    });
    await once(mover, "exit").catch(() => {});
  }
  // Whatever that process did not do is done here, where a failure can be reported.
  finishSwap(swap);
  recoverFrames(out);
}
