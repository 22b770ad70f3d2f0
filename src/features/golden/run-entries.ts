import type { Progress } from "../../render/draw-parts.js";
import { defaultJobs } from "../../render/pool/pool.js";
import type { Notify } from "../../render/recipe/resolve-spec.js";
import { forEntry, type Project } from "../project/project.js";
import type { PlannedEntry } from "./plan.js";

/** What `golden check` and `golden update` both take. */
export interface GoldenControls {
  /** Scenes or entries' names; none picks all. */
  filters: readonly string[];
  jobs?: number;
  signal?: AbortSignal;
  notify?: Notify;
  onProgress?(progress: Progress): void;
}

export const threadCount = ({ defaults, goldens }: Project, { jobs }: GoldenControls): number =>
  Math.max(1, Math.min(jobs ?? defaults.jobs ?? defaultJobs(), goldens.length));

/** Starts `work` on all entries, and gives the results in their order. */
export function runEntries<Result>(
  entries: PlannedEntry[],
  { onProgress }: GoldenControls,
  work: (planned: PlannedEntry) => Promise<Result>,
): Promise<Result[]> {
  const total = entries.reduce((sum, { frames }) => sum + frames.length, 0);
  let done = 0;
  onProgress?.({ done, total });
  return Promise.all(
    entries.map(async (planned) => {
      const result = await forEntry(planned.entry, () => work(planned));
      done += planned.frames.length;
      onProgress?.({ done, total });
      return result;
    }),
  );
}
