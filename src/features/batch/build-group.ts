import { SceneError } from "../../base/errors.js";
import { fingerprint } from "../../base/hashes.js";
import type { Progress, RunContext } from "../../base/run-context.js";
import { storedSize } from "../../encode/formats.js";
import type { DrawParts } from "../../render/draw-parts.js";
import type { SizeBudget } from "../../render/max-size/budget.js";
import { planBudget } from "../../render/max-size/plan.js";
import type { PartRecord } from "../../render/output/parts.js";
import { cutAlike } from "../../render/recipe/chunks.js";
import { isWholeFile, type Recipe, specOf } from "../../render/recipe/recipe.js";
import { type RenderResult, renderOutputs } from "../../render/render-outputs.js";
import type { RenderPool } from "../../render/render-pool.js";
import { type Contents, framesDigest, inputsOf, readContents } from "./digests.js";
import type { Lock, LockRecord } from "./lock.js";
import type { Outcome } from "./outcome.js";
import type { Survey } from "./survey.js";

/** An output on its way to being built. */
export interface Task extends Survey {
  budget?: SizeBudget;
}

/** What the outputs of one batch share while they are built, and where each reports its outcome. */
export interface Batch extends RunContext {
  lock: Lock;
  drawParts: DrawParts;
  /** For the samples of size budgets. */
  pool: RenderPool;
  /** Returns a listener for the progress of one more render. */
  track(): (progress: Progress) => void;
  finish(task: Task, result: Pick<Outcome, "status" | "bytes" | "width" | "height" | "fitted">): void;
  fail(task: Task, error: unknown): void;
}

const recipeOf = ({ budget, output }: Task): Recipe => budget?.recipe ?? output.recipe;

/** Sorts tasks into groups that have the same frames, and can be drawn together. */
export function groupBySpec(tasks: readonly Task[]): Task[][] {
  const bySpec = new Map<string, Task[][]>();
  for (const task of tasks) {
    const key = fingerprint([
      specOf(recipeOf(task)),
      isWholeFile(recipeOf(task)),
      task.request.options.timeLimit ?? null,
    ]);
    const groups = bySpec.get(key) ?? [];
    const group = groups.find((others) => cutAlike(...[...others, task].map(recipeOf)));
    if (group) group.push(task);
    else bySpec.set(key, [...groups, [task]]);
  }
  return [...bySpec.values()].flat();
}

interface Verdict {
  status: "built" | "unchanged";
  bytes: number;
  record: LockRecord;
}

/** Decides whether a new file replaces the old. The two nearly always differ, if only in their stamps. */
function judge(
  { request, output, contents: old, reason }: Task,
  built: Contents,
  frames: string | null,
  lock: Lock,
): Verdict {
  const { maxSize } = request.options;
  const locked = lock.get(request.name);
  const showsSame = frames !== null && frames === locked?.frames && old?.digest === locked.file;
  const isSame = old && (old.digest === built.digest || (showsSame && old.bytes <= (maxSize ?? Infinity)));
  const kept = isSame && reason !== "forced" ? old : built;
  const record = { ...inputsOf(output.recipe, maxSize), frames, file: kept.digest };
  return { status: kept === built ? "built" : "unchanged", bytes: kept.bytes, record };
}

/** Draws the frames once for all of these tasks. Returns the groups that need another go. */
async function renderGroup(tasks: Task[], batch: Batch): Promise<Task[][]> {
  const { lock, signal } = batch;
  const verdicts = new Map<Task, Verdict>();
  const oversized = new Map<Task, number>();
  let drawn: PartRecord[][] = [];
  const drawParts: DrawParts = async (work, chunks, context) => {
    const summed = { ...work, checksums: true };
    drawn = await batch.drawParts(summed, chunks, context);
    return drawn;
  };
  const accept = async (path: string, { out, recipe, format, bytes }: RenderResult) => {
    const index = tasks.findIndex(({ output }) => output.out === out);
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

  const outputs = tasks.map((task) => ({ ...task.output, recipe: recipeOf(task) }));
  const {
    name,
    options: { timeLimit },
  } = tasks[0].request;
  const notify = (notice: string) => batch.notify?.(`${name}: ${notice}`);
  const failure = await renderOutputs(outputs, drawParts, {
    accept,
    signal,
    timeLimit,
    notify,
    onProgress: batch.track(),
  }).then(
    () => undefined,
    (error) => ({ error }),
  );

  const [lowered, alone]: Task[][] = [[], []];
  for (const task of tasks) {
    const [verdict, bytes] = [verdicts.get(task), oversized.get(task)];
    try {
      // After a failure, an output that was accepted may or may not have reached its place.
      const found = verdict && failure && (await readContents(task.output.out, task.output.recipe.encoding.format));
      if (verdict && (!failure || found?.digest === verdict.record.file)) {
        lock.set(task.request.name, verdict.record);
        batch.finish(task, {
          status: verdict.status,
          bytes: verdict.bytes,
          ...storedSize(task.output.format, recipeOf(task)),
          fitted: task.budget?.concessions,
        });
      } else if (bytes) {
        task.budget?.lower(bytes);
        lowered.push(task);
      } else if (tasks.length > 1 && !(failure?.error instanceof SceneError)) {
        // The fault may be one format's or one folder's alone.
        alone.push(task);
      } else batch.fail(task, failure?.error);
    } catch (error) {
      batch.fail(task, error);
    }
  }
  return [...groupBySpec(lowered), ...alone.map((task) => [task])];
}

/** Builds the outputs that show the same frames, and reports what became of each. */
export async function buildGroup(tasks: readonly Task[], batch: Batch): Promise<void> {
  const planned: Task[] = [];
  for (const task of tasks) {
    const { maxSize, timeLimit } = task.request.options;
    try {
      const budget = maxSize
        ? await planBudget(task.output, maxSize, batch.pool, { signal: batch.signal, timeLimit })
        : undefined;
      planned.push({ ...task, budget });
    } catch (error) {
      batch.fail(task, error);
    }
  }
  const groups = groupBySpec(planned);
  for (const group of groups) if (!batch.signal?.aborted) groups.push(...(await renderGroup(group, batch)));
}
