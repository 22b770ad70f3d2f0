import { SceneError, UsageError } from "../base/errors.js";
import type { RunContext } from "../base/run-context.js";
import { storedSize } from "../encode/formats.js";
import { fpsValue, frameTime } from "../sim/timeline.js";
import type { DrawParts } from "./draw-parts.js";
import { type JoinTask, joinParts, toolchainFor } from "./output/join.js";
import { checkToolchains, findPart, type PartRecord, partsId } from "./output/parts.js";
import { publish, sizeOf } from "./output/publish.js";
import { Workspace } from "./output/workspace.js";
import { type Chunk, planChunks } from "./recipe/chunks.js";
import { lengthOf, type Recipe } from "./recipe/recipe.js";
import type { Output } from "./recipe/resolve-output.js";
import type { RenderResult } from "./render-result.js";

export type { RenderResult };

export interface RenderContext extends RunContext {
  /** Go on from the finished chunks of an interrupted run. Left out where the caller offers no way to. */
  resume?: boolean;
  /** Sees each output once it is whole, before it replaces anything. Returning false leaves it unpublished. */
  accept?(built: string, result: RenderResult): boolean | Promise<boolean>;
}

export function describeOutput(recipe: Recipe, out: string, built: string): RenderResult {
  const { fps, encoding } = recipe;
  const frames = lengthOf(recipe);
  const duration = frameTime(frames, fps);
  return {
    out,
    format: encoding.format,
    ...storedSize(encoding.format, recipe),
    frames,
    fps: fpsValue(fps),
    duration,
    bytes: sizeOf(built),
    recipe,
  };
}

/** Gets a part of each output for each chunk. With `resume`, the whole parts that are there already stand. */
export async function completeParts(
  work: Parameters<DrawParts>[0],
  chunks: Chunk[],
  drawParts: DrawParts,
  context: RenderContext,
): Promise<PartRecord[][]> {
  const { resume, notify } = context;
  const records = new Map<number, PartRecord[]>();
  for (const chunk of resume ? chunks : []) {
    const found = work.outputs.map(({ recipe, parts, toolchain }) =>
      findPart(parts, partsId(recipe), chunk, toolchain),
    );
    if (found.every((part) => part !== undefined)) records.set(chunk.index, found);
  }
  if (resume) notify?.(`Resuming with ${records.size} of ${chunks.length} chunks already finished.`);
  const wanted = chunks.filter(({ index }) => !records.has(index));
  for (const drawn of await drawParts(work, wanted, context)) records.set(drawn[0].index, drawn);
  for (const notice of new Set([...records.values()].flatMap(([record]) => record.notices))) notify?.(notice);
  return chunks.map(({ index }) => records.get(index) as PartRecord[]);
}

/** Joins parts, and puts the output in place. */
export async function joinAndPublish(
  task: JoinTask,
  out: string,
  accept?: RenderContext["accept"],
): Promise<RenderResult> {
  const { recipe, records, workspace, signal } = task;
  checkToolchains(records);
  const built = await joinParts(task);
  const result = describeOutput(recipe, out, built);
  const accepted = (await accept?.(built, result)) ?? true;
  signal?.throwIfAborted();
  if (accepted) await publish(built, workspace.out, signal);
  return result;
}

/** Whether the same recipe would only fail again. A limit on time or memory can be raised. */
export const isPermanent = (error: unknown): boolean =>
  (error instanceof SceneError || error instanceof UsageError) && (error as { code?: string }).code !== "OVER_LIMIT";

/** Makes the outputs of one frame spec, drawing its frames once. Each appears only when it is whole. */
export async function renderOutputs(
  wanted: Output[],
  drawParts: DrawParts,
  context: RenderContext,
): Promise<RenderResult[]> {
  const { signal, resume, notify, accept } = context;
  const chunks = planChunks(...wanted.map(({ recipe }) => recipe));
  const workspaces: Workspace[] = [];
  let keepParts = false;
  try {
    for (const output of wanted) workspaces.push(new Workspace(output, resume));
    const outputs = await Promise.all(
      wanted.map(async ({ recipe }, i) => ({
        recipe,
        parts: workspaces[i].parts,
        toolchain: await toolchainFor(recipe),
      })),
    );
    const drawn = await completeParts(
      { source: wanted[0].source, persist: wanted[0].persist, outputs },
      chunks,
      drawParts,
      context,
    );
    const results: RenderResult[] = [];
    for (const [i, { recipe, parts }] of outputs.entries()) {
      const records = drawn.map((ofChunk) => ofChunk[i]);
      results.push(
        await joinAndPublish(
          { recipe, parts, records, workspace: workspaces[i], music: wanted[i].music, signal },
          wanted[i].out,
          accept,
        ),
      );
    }
    return results;
  } catch (error) {
    // A closed pipe means that the reader has all that it wants.
    keepParts = !isPermanent(error) && (error as NodeJS.ErrnoException | undefined)?.code !== "EPIPE";
    throw error;
  } finally {
    const [kept] = workspaces.map((workspace) => workspace.close(keepParts));
    if (kept && resume !== undefined)
      notify?.(`${kept} of ${chunks.length} chunks are kept: add --resume to go on from them.`);
  }
}
