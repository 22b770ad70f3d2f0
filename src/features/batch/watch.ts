import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

/** Polling, unlike change events, survives editors that replace a file, and folders mounted into a container. */
const POLL_MS = 150;

const stateOf = (file: string): string => {
  const stats = statSync(file, { throwIfNoEntry: false });
  return `${stats?.mtimeMs} ${stats?.size} ${stats?.ino}`;
};

/**
 * Runs `build` now, and again after each save of a file that it reported, until `signal` aborts. A save during a build
 * starts another. Files stay watched, since a build that fails early cannot report them all.
 */
export async function buildOnSave(
  build: (report: (files: string[]) => void) => Promise<void>,
  signal: AbortSignal,
): Promise<never> {
  const seen = new Map<string, string>();
  for (;;) {
    const began = Date.now();
    for (const file of seen.keys()) seen.set(file, stateOf(file));
    await build((files) => {
      for (const file of files.filter((path) => !seen.has(path) && !/[\\/]node_modules[\\/]/.test(path))) {
        // It may have been saved since it was read.
        const savedMs = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
        seen.set(file, savedMs > began && savedMs <= Date.now() ? "" : stateOf(file));
      }
    });
    do await setTimeout(POLL_MS, undefined, { signal });
    while ([...seen].every(([file, state]) => stateOf(file) === state));
  }
}
