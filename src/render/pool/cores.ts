import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";

/** Where Linux gives a container's CPU quota and its period, in microseconds: versions 2 and 1 of control groups. */
const QUOTA_FILES = [["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]];

/** The cores' worth of time that a container may use. Node 20 counts all that it can see. */
export function quotaOfCores(root = "/sys/fs/cgroup"): number {
  for (const files of QUOTA_FILES) {
    try {
      const [quota, period] = files.flatMap((file) => readFileSync(join(root, file), "utf8").split(" ")).map(Number);
      if (quota > 0) return Math.ceil(quota / period);
    } catch {
      // Not Linux, or the other version.
    }
  }
  return Infinity;
}

export const defaultJobs = (): number => Math.min(availableParallelism(), quotaOfCores());
