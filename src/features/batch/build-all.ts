import type { Progress, RunContext } from "../../base/run-context.js";
import { type DrawParts, drawPartsOn } from "../../render/draw-parts.js";
import { defaultJobs } from "../../render/pool/cores.js";
import type { RenderPool } from "../../render/render-pool.js";
import { type Batch, buildGroup, groupBySpec, type Task } from "./build-group.js";
import type { Lock } from "./lock.js";

export interface BuildContext extends RunContext {
  /** Workers, shared by all outputs. */
  jobs?: number;
  /** Gets the frames drawn elsewhere, in place of those workers. */
  drawParts?: DrawParts;
}

/** Groups under way at once on a queue, whose number of workers is not known here. */
const QUEUE_BUILDERS = 32;

/** One count of frames for a whole batch. A group that is not begun counts as one render. */
function totalProgress(groups: readonly Task[][], onProgress: BuildContext["onProgress"]) {
  const sum = { done: 0, total: groups.reduce((frames, [{ output }]) => frames + output.recipe.frames, 0) };
  return ([{ output }]: readonly Task[]): Batch["track"] => {
    let expected = output.recipe.frames;
    return () => {
      let last: Progress = { done: 0, total: expected };
      expected = 0;
      return (progress) => {
        sum.done += progress.done - last.done;
        sum.total += progress.total - last.total;
        last = progress;
        onProgress?.({ ...sum });
      };
    };
  };
}

/** Builds outputs on one pool of workers. It reports each through `report`, and a failure of one stops no other. */
export async function buildAll(
  tasks: readonly Task[],
  lock: Lock,
  pool: RenderPool,
  report: Pick<Batch, "finish" | "fail">,
  { jobs = defaultJobs(), drawParts, signal, notify, onProgress }: BuildContext,
): Promise<void> {
  const groups = groupBySpec(tasks);
  const trackerFor = totalProgress(groups, onProgress);
  const batch = { ...report, lock, pool, signal, notify, drawParts: drawParts ?? drawPartsOn(pool) };

  // Every builder takes from this one iterator. With more builders than workers, none idles while an output is joined.
  const waiting = groups.values();
  const builder = async () => {
    for (const group of waiting) if (!signal?.aborted) await buildGroup(group, { ...batch, track: trackerFor(group) });
  };
  await Promise.all(Array.from({ length: drawParts ? QUEUE_BUILDERS : jobs + 2 }, builder));
}
