import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Bytes of copies that are left to pile up. V8 alone would wait for 64 MB, all of it fresh pages that no cache holds. */
const MOST_BYTES = 6_000_000;

let bytesRead = 0;
let collect: ((options: { type: "minor" }) => void) | undefined;

/** The flag is the whole process's, and gives `gc` to new contexts. If another thread unsets it meanwhile, there is none. */
function borrowCollector(): typeof collect {
  if (globalThis.gc) return globalThis.gc;
  setFlagsFromString("--expose-gc");
  const gc = runInNewContext("globalThis.gc");
  setFlagsFromString("--no-expose-gc");
  return gc;
}

export function noteReadBack(bytes: number): void {
  bytesRead += bytes;
}

/** Frees the copies of canvases that are no longer used, so that the next ones take their memory. */
export async function freeReadBacks(): Promise<void> {
  if (bytesRead >= MOST_BYTES) {
    bytesRead = 0;
    collect ??= borrowCollector();
    collect?.({ type: "minor" });
  }
  // The canvas hears of what was collected only when the event loop turns.
  await setImmediate();
}
