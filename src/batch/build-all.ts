import type { BudgetTasks } from "../render/budget-worker.js";
import { planChunks } from "../render/chunks.js";
import { type DrawParts, drawPartsOn, type Progress, type Supervision } from "../render/draw-parts.js";
import type { Notify } from "../render/resolve-shot.js";
import { defaultJobs, type Runner, startWorkers } from "../render/workers.js";
import { SceneError } from "../sim/errors.js";
import { buildShot, groupByShot, type Site, type Task } from "./build-shot.js";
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
function totalProgress(shots: readonly Task[][], onProgress: BuildControls["onProgress"]) {
  const sum = { done: 0, total: shots.reduce((frames, [{ job }]) => frames + job.recipe.frames, 0) };
  return ([{ job }]: readonly Task[], isCounted = true): Site["track"] => {
    let expected = isCounted ? job.recipe.frames : 0;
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
  const shots = groupByShot(tasks);
  const chunks = shots.reduce((sum, shot) => sum + planChunks(...shot.map(({ job }) => job.recipe)).length, 0);
  let pool: Runner<BudgetTasks> | undefined;
  const runner = () => {
    pool ??= startWorkers("budget-worker", Math.min(jobs, chunks));
    return pool;
  };
  const trackerFor = totalProgress(shots, onProgress);
  const site = { ...report, lock, runner, signal, notify, drawParts: drawParts ?? drawPartsOn(runner()) };

  // Memory runs out for all workers together, so an output that fails of it may be blameless, and gets a go on its own.
  const crowded: Task[] = [];
  const fail: Site["fail"] = (task, error) =>
    shots.length > 1 && isOutOfMemory(error) ? crowded.push(task) : report.fail(task, error);
  // Every builder takes from this one iterator. With more builders than workers, none idles while an output is joined.
  const waiting = shots.values();
  const builder = async () => {
    for (const shot of waiting) if (!signal?.aborted) await buildShot(shot, { ...site, fail, track: trackerFor(shot) });
  };
  try {
    await Promise.all(Array.from({ length: drawParts ? QUEUE_BUILDERS : jobs + 2 }, builder));
    for (const shot of groupByShot(crowded)) await buildShot(shot, { ...site, track: trackerFor(shot, false) });
  } finally {
    await pool?.close();
  }
}
