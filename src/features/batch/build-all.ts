import { SceneError } from "../../base/errors.js";
import { type DrawParts, drawPartsOn, type Progress, type Supervision } from "../../render/draw-parts.js";
import type { BudgetTasks } from "../../render/max-size/budget-worker.js";
import { defaultJobs, type Pool, startWorkers } from "../../render/pool/pool.js";
import { planChunks } from "../../render/recipe/chunks.js";
import type { Notify } from "../../render/recipe/resolve-spec.js";
import { buildGroup, groupBySpec, type Site, type Task } from "./build-group.js";
import type { Lock } from "./lock.js";

export interface BuildControls extends Omit<Supervision, "timeLimit"> {
  /** Workers, shared by all outputs. */
  jobs?: number;
  /** Gets the frames drawn elsewhere, in place of those workers. */
  drawParts?: DrawParts;
  notify: Notify;
}

/** Shots under way at once on a queue, whose number of workers is not known here. */
const QUEUE_BUILDERS = 32;

const isOutOfMemory = (error: unknown) => error instanceof SceneError && error.message.includes("ran out of memory");

/** One count of frames for a whole batch. A shot that is not begun counts as one render. */
function totalProgress(specs: readonly Task[][], onProgress: BuildControls["onProgress"]) {
  const sum = { done: 0, total: specs.reduce((frames, [{ output }]) => frames + output.recipe.frames, 0) };
  return ([{ output }]: readonly Task[], isCounted = true): Site["track"] => {
    let expected = isCounted ? output.recipe.frames : 0;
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
  report: Pick<Site, "finish" | "fail">,
  { jobs = defaultJobs(), drawParts, signal, notify, onProgress }: BuildControls,
): Promise<void> {
  const specs = groupBySpec(tasks);
  const chunks = specs.reduce((sum, spec) => sum + planChunks(...spec.map(({ output }) => output.recipe)).length, 0);
  let started: Pool<BudgetTasks> | undefined;
  const pool = () => {
    started ??= startWorkers("budget-worker", Math.min(jobs, chunks));
    return started;
  };
  const trackerFor = totalProgress(specs, onProgress);
  const site = { ...report, lock, pool, signal, notify, drawParts: drawParts ?? drawPartsOn(pool()) };

  // Memory runs out for all workers together, so an output that fails of it may be blameless, and gets a go on its own.
  const crowded: Task[] = [];
  const fail: Site["fail"] = (task, error) =>
    specs.length > 1 && isOutOfMemory(error) ? crowded.push(task) : report.fail(task, error);
  // Every builder takes from this one iterator. With more builders than workers, none idles while an output is joined.
  const waiting = specs.values();
  const builder = async () => {
    for (const spec of waiting)
      if (!signal?.aborted) await buildGroup(spec, { ...site, fail, track: trackerFor(spec) });
  };
  try {
    await Promise.all(Array.from({ length: drawParts ? QUEUE_BUILDERS : jobs + 2 }, builder));
    for (const spec of groupBySpec(crowded)) await buildGroup(spec, { ...site, track: trackerFor(spec, false) });
  } finally {
    await started?.close();
  }
}
