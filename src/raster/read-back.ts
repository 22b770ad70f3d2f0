import { setImmediate } from "node:timers/promises";

/** Bytes of copies that are left to pile up. V8 alone would wait for 64 MB, all of it fresh pages that no cache holds. */
const MOST_BYTES = 6_000_000;

let bytesRead = 0;

export function noteReadBack(bytes: number): void {
  bytesRead += bytes;
}

/**
 * Frees the copies of canvases that are no longer used, so that the next ones take their memory.
 * Our own processes expose `gc` for this. In a library caller's, whose flags are not ours to set, V8 decides.
 */
export async function freeReadBacks(): Promise<void> {
  if (bytesRead >= MOST_BYTES) {
    bytesRead = 0;
    globalThis.gc?.({ type: "minor" });
  }
  // The canvas hears of what was collected only when the event loop turns.
  await setImmediate();
}
