import { chmodSync, createReadStream, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { move } from "../../base/files.js";
import { renameIfFree, swapFrames } from "./frame-swap.js";
import { STDOUT, type Target } from "./target.js";
import { Workspace } from "./workspace.js";

/** The bytes of a file, or of the files in a folder. */
export function sizeOf(path: string): number {
  const stats = statSync(path);
  return stats.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : stats.size;
}

/** Moves a finished output, and any files built beside it, into place. An older one stays whole until then. */
export async function publish(built: string, out: string, signal?: AbortSignal): Promise<void> {
  const companions = readdirSync(dirname(built)).filter((name) => name !== basename(built));
  if (out === STDOUT) return pipeline(createReadStream(built), process.stdout, { end: false });
  for (const name of companions) move(join(dirname(built), name), join(dirname(out), name));
  if (statSync(built).isDirectory()) {
    // Another render may make the folder between the look and the rename.
    if (existsSync(out) || !renameIfFree(built, out)) await swapFrames(built, out, signal);
    return;
  }
  if (existsSync(out)) chmodSync(built, statSync(out).mode);
  move(built, out);
}

/** Writes one PNG file. Its place is checked before `make` begins. */
export async function publishPng<Made extends { png: Uint8Array }>(
  { out, reads }: Omit<Target, "format">,
  make: () => Promise<Made>,
): Promise<Made> {
  const workspace = new Workspace({ out, reads, format: "still" });
  try {
    const [made, built] = [await make(), join(workspace.subfolder(), "picture.png")];
    writeFileSync(built, made.png);
    await publish(built, workspace.out);
    return made;
  } finally {
    workspace.close();
  }
}
