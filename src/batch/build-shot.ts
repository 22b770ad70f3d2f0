import type { BudgetTasks } from "../render/budget-worker.js";
import type { DrawParts, Progress } from "../render/draw-parts.js";
import type { PartRecord } from "../render/parts.js";
import { planBudget } from "../render/plan-budget.js";
import { fingerprint, type Recipe, shotOf } from "../render/recipe.js";
import { type RenderResult, renderJobs } from "../render/render-jobs.js";
import type { Notify } from "../render/resolve-shot.js";
import type { SizeBudget } from "../render/size-budget.js";
import type { Runner } from "../render/workers.js";
import { SceneError } from "../sim/errors.js";
import { type Contents, framesDigest, inputsOf, readContents } from "./digests.js";
import type { Lock, LockRecord } from "./lock.js";
import type { Outcome } from "./outcome.js";
import type { Survey } from "./survey.js";

/** An output on its way to being built. */
export interface Task extends Survey {
  budget?: SizeBudget;
}

/** What building needs of the batch around it. */
export interface Site {
  lock: Lock;
  drawParts: DrawParts;
  /** Threads for the samples of size budgets. */
  runner(): Runner<BudgetTasks>;
  signal?: AbortSignal;
  notify: Notify;
  /** Returns a listener for the progress of one more render. */
  track(): (progress: Progress) => void;
  finish(task: Task, result: Pick<Outcome, "status" | "bytes" | "fitted">): void;
  fail(task: Task, error: unknown): void;
}

const recipeOf = ({ budget, job }: Task): Recipe => budget?.recipe ?? job.recipe;

/** Sorts tasks into groups that have the same frames. */
export function groupByShot(tasks: readonly Task[]): Task[][] {
  const groups = new Map<string, Task[]>();
  for (const task of tasks) {
    const key = fingerprint([shotOf(recipeOf(task)), task.output.options.timeLimit ?? null]);
    groups.set(key, [...(groups.get(key) ?? []), task]);
  }
  return [...groups.values()];
}

interface Verdict {
  status: "built" | "unchanged";
  bytes: number;
  record: LockRecord;
}

/** Decides whether a new file replaces the old. The two nearly always differ, if only in their stamps. */
function judge(
  { output, job, contents: old, reason }: Task,
  built: Contents,
  frames: string | null,
  lock: Lock,
): Verdict {
  const { maxSize } = output.options;
  const locked = lock.get(output.name);
  const showsSame = frames !== null && frames === locked?.frames && old?.digest === locked.file;
  const isSame = old && (old.digest === built.digest || (showsSame && old.bytes <= (maxSize ?? Infinity)));
  const kept = isSame && reason !== "forced" ? old : built;
  const record = { ...inputsOf(job.recipe, maxSize), frames, file: kept.digest };
  return { status: kept === built ? "built" : "unchanged", bytes: kept.bytes, record };
}

/** Draws one shot once for all of its tasks. Returns the groups that need another go. */
async function renderGroup(tasks: Task[], site: Site): Promise<Task[][]> {
  const { lock, signal } = site;
  const verdicts = new Map<Task, Verdict>();
  const oversized = new Map<Task, number>();
  let drawn: PartRecord[][] = [];
  const drawParts: DrawParts = async (work, chunks, supervision) => {
    const summed = { ...work, checksums: true };
    drawn = await site.drawParts(summed, chunks, supervision);
    return drawn;
  };
  const accept = async (path: string, { out, recipe, format, bytes }: RenderResult) => {
    const index = tasks.findIndex(({ job }) => job.out === out);
    const task = tasks[index];
    if (bytes > (task.budget?.limit ?? Infinity)) return !oversized.set(task, bytes);
    const frames = framesDigest(
      recipe,
      drawn.map((ofChunk) => ofChunk[index]),
    );
    const verdict = judge(task, (await readContents(path, format)) as Contents, frames, lock);
    verdicts.set(task, verdict);
    return verdict.status === "built";
  };

  const jobs = tasks.map((task) => ({ ...task.job, recipe: recipeOf(task) }));
  const {
    name,
    options: { timeLimit },
  } = tasks[0].output;
  const notify = (notice: string) => site.notify(`${name}: ${notice}`);
  const failure = await renderJobs(jobs, {
    drawParts,
    accept,
    signal,
    timeLimit,
    notify,
    onProgress: site.track(),
  }).then(
    () => undefined,
    (error) => ({ error }),
  );

  const [lowered, alone]: Task[][] = [[], []];
  for (const task of tasks) {
    const [verdict, bytes] = [verdicts.get(task), oversized.get(task)];
    try {
      // After a failure, an output that was accepted may or may not have reached its place.
      const found = verdict && failure && (await readContents(task.job.out, task.job.recipe.encoding.format));
      if (verdict && (!failure || found?.digest === verdict.record.file)) {
        lock.set(task.output.name, verdict.record);
        site.finish(task, { status: verdict.status, bytes: verdict.bytes, fitted: task.budget?.concessions });
      } else if (bytes) {
        task.budget?.lower(bytes);
        lowered.push(task);
      } else if (tasks.length > 1 && !(failure?.error instanceof SceneError)) {
        // The fault may be one format's or one folder's alone.
        alone.push(task);
      } else site.fail(task, failure?.error);
    } catch (error) {
      site.fail(task, error);
    }
  }
  return [...groupByShot(lowered), ...alone.map((task) => [task])];
}

/** Builds the outputs that share a shot, and tells the site what became of each. */
export async function buildShot(tasks: readonly Task[], site: Site): Promise<void> {
  const planned: Task[] = [];
  for (const task of tasks) {
    const { maxSize, timeLimit } = task.output.options;
    try {
      const budget = maxSize
        ? await planBudget(task.job, maxSize, site.runner(), { signal: site.signal, timeLimit })
        : undefined;
      planned.push({ ...task, budget });
    } catch (error) {
      site.fail(task, error);
    }
  }
  const groups = groupByShot(planned);
  for (const group of groups) if (!site.signal?.aborted) groups.push(...(await renderGroup(group, site)));
}
