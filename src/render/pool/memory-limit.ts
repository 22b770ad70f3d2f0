import { totalmem } from "node:os";
import { OutOfMemoryError, UsageError } from "../../base/errors.js";

/** A worker's JavaScript heap, unless a limit is set. A list that never stops growing is found soon at this size. */
const HEAP_MB = 2048;

/** Megabytes that all of a render's processes, and each worker's heap, may use. By default, most of the machine's or its container's. */
export function memoryLimits(): { total: number; heap: number } {
  const setting = process.env.MOTIONSIM_MEMORY_MB?.trim();
  if (!setting)
    return { total: (0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity)) / 2 ** 20, heap: HEAP_MB };
  const total = Number(setting);
  if (Number.isInteger(total) && total >= 100) return { total, heap: total };
  throw new UsageError(`MOTIONSIM_MEMORY_MB must be a whole number from 100 up, not ${JSON.stringify(setting)}.`);
}

export function outOfMemory(megabytes: number): OutOfMemoryError {
  const advice =
    "Look for a list in it that grows and is never emptied. If it is only large, raise MOTIONSIM_MEMORY_MB.";
  return new OutOfMemoryError(`The scene ran out of memory, at the limit of ${Math.round(megabytes)} MB. ${advice}`);
}

/** Bytes that this process uses apart from this thread's own data, which in a library is the caller's. */
export function bytesOfOtherThreads(): number {
  const { rss, heapTotal, external } = process.memoryUsage();
  return rss - heapTotal - external;
}
