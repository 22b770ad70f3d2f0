import type { RunContext } from "../../base/run-context.js";
import { forEntry } from "../project/project.js";
import type { PlannedEntry } from "./plan.js";

/** What `golden check` and `golden update` both take. */
export interface GoldenContext extends RunContext {
  /** Scenes or entries' names; none picks all. */
  filters: readonly string[];
  jobs?: number;
}

/** Starts `work` on all entries, and gives the results in their order. */
export function runEntries<Result>(
  entries: PlannedEntry[],
  { onProgress }: GoldenContext,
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
