import { FORMATS, type FormatName } from "../encode/formats.js";
import { SceneError, UsageError } from "../sim/errors.js";
import { fpsValue, frameTime } from "../sim/timeline.js";
import { assemble, makerFor } from "./assemble.js";
import { planChunks } from "./chunks.js";
import type { DrawParts, Supervision } from "./draw-parts.js";
import { type PartRecord, partsId, readPart } from "./parts.js";
import { publish, sizeOf } from "./publish.js";
import type { Recipe } from "./recipe.js";
import type { Job } from "./resolve-job.js";
import type { Notify } from "./resolve-shot.js";
import { Workspace } from "./workspace.js";

export interface RenderResult {
  /** An absolute path, or "-" for stdout. */
  out: string;
  format: FormatName;
  /** Pixels, with any padding. */
  width: number;
  height: number;
  frames: number;
  fps: number;
  /** Seconds. */
  duration: number;
  bytes: number;
  recipe: Recipe;
}

export interface RenderControls extends Supervision {
  drawParts: DrawParts;
  notify?: Notify;
  /** Go on from the finished chunks of an interrupted run. */
  resume?: boolean;
  /** Sees each output once it is whole, before it replaces anything. Returning false leaves it unpublished. */
  accept?(built: string, result: RenderResult): boolean | Promise<boolean>;
}

export const openWorkspace = ({ out, recipe }: Pick<Job, "out" | "recipe">, adopt = false): Workspace =>
  new Workspace(out, FORMATS[recipe.encoding.format].extension === "/", adopt);

export function describeOutput(recipe: Recipe, out: string, built: string): RenderResult {
  const { frames, fps, encoding } = recipe;
  const [width, height] = [recipe.width, recipe.height].map(
    (side) => side + (FORMATS[encoding.format].even ? side & 1 : 0),
  );
  const duration = frameTime(frames, fps);
  return {
    out,
    format: encoding.format,
    width,
    height,
    frames,
    fps: fpsValue(fps),
    duration,
    bytes: sizeOf(built),
    recipe,
  };
}

/** Makes the outputs of one shot, drawing its frames once. Each appears only when it is whole. */
export async function renderJobs(jobs: Job[], controls: RenderControls): Promise<RenderResult[]> {
  const { signal, resume, notify } = controls;
  const workspaces: Workspace[] = [];
  let keepParts = false;
  try {
    for (const job of jobs) workspaces.push(openWorkspace(job, resume));
    await Promise.all(jobs.map(({ recipe }) => makerFor(recipe)));
    const outputs = jobs.map(({ recipe }, i) => ({ recipe, parts: workspaces[i].parts }));
    const chunks = planChunks(...jobs.map(({ recipe }) => recipe));

    const records = new Map<number, PartRecord[]>();
    for (const chunk of resume ? chunks : []) {
      const found = outputs.map(({ recipe, parts }) => readPart(parts, partsId(recipe), chunk));
      if (found.every((part) => typeof part === "object")) records.set(chunk.index, found);
    }
    if (resume) notify?.(`Resuming with ${records.size} of ${chunks.length} chunks already finished.`);
    const wanted = chunks.filter(({ index }) => !records.has(index));
    for (const drawn of await controls.drawParts({ source: jobs[0].source, outputs }, wanted, controls)) {
      records.set(drawn[0].index, drawn);
    }
    for (const notice of new Set([...records.values()].flatMap(([record]) => record.notices))) notify?.(notice);

    const results: RenderResult[] = [];
    for (const [i, { recipe, out }] of jobs.entries()) {
      const [workspace, own] = [workspaces[i], chunks.map(({ index }) => (records.get(index) as PartRecord[])[i])];
      const built = await assemble({ recipe, parts: workspace.parts, records: own, workspace, signal });
      const result = describeOutput(recipe, out, built);
      const accepted = (await controls.accept?.(built, result)) ?? true;
      signal?.throwIfAborted();
      if (accepted) await publish(built, workspace.out);
      results.push(result);
    }
    return results;
  } catch (error) {
    // Finished chunks are worth keeping for --resume, unless the same command would only fail again.
    keepParts = !(error instanceof SceneError || error instanceof UsageError);
    throw error;
  } finally {
    for (const workspace of workspaces) workspace.close(keepParts);
  }
}
