import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import { entriesOf } from "../../base/lease.js";
import { protectInputs } from "../../base/protect-inputs.js";
import { drawPartsOn } from "../../render/draw-parts.js";
import { toolchainFor } from "../../render/output/join.js";
import {
  clearDrafts,
  isOurPart,
  isPartName,
  partFolder,
  partsId,
  readRecord,
  refuseForeignParts,
  removePart,
} from "../../render/output/parts.js";
import { type Chunk, planChunks } from "../../render/recipe/chunks.js";
import type { Options } from "../../render/recipe/options.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import { completeParts, type RenderContext } from "../../render/render-outputs.js";
import { type RenderPool, withRenderPool } from "../../render/render-pool.js";
import { requestOutput } from "../../render/render-scene.js";
import { writeManifest } from "./manifest.js";

/** One of `count` shares of a render, counted from 1. */
export interface Shard {
  number: number;
  count: number;
}

interface ShardPlace {
  shard: Shard;
  /** The folder of the parts, as typed. */
  parts: string;
}

export interface ShardResult {
  shard: Shard;
  /** The folder of the parts, as an absolute path. */
  parts: string;
  /** The chunks in this share, and how many the whole output has. */
  chunks: Chunk[];
  totalChunks: number;
  frames: number;
  recipe: Recipe;
}

export function parseShard(text: string): Shard {
  const [number, count] = (/^\s*(\d{1,6})\s*\/\s*(\d{1,6})\s*$/.exec(text) ?? []).slice(1).map(Number);
  if (number >= 1 && number <= count) return { number, count };
  throw new UsageError(`--shard must be a share such as 2/8, counted from 1, not ${JSON.stringify(text)}.`);
}

/** A shard's chunks. They follow each other, so that it steps through the frames before them only once. */
export function shareOf(chunks: readonly Chunk[], { number, count }: Shard): Chunk[] {
  const edge = (shard: number) => Math.ceil((shard * chunks.length) / count);
  return chunks.slice(edge(number - 1), edge(number));
}

/** Renders one share of an output into a folder of parts, for `mergeParts`. `options.out` only picks the format. */
export const renderShard = (scene: string, options: Options, place: ShardPlace, context: RenderContext) =>
  withRenderPool(options.jobs, (pool) =>
    drawShard(scene, options, place, pool, { ...context, timeLimit: options.timeLimit }),
  );

async function drawShard(
  scene: string,
  options: Options,
  { shard, parts: folder }: ShardPlace,
  pool: RenderPool,
  context: RenderContext,
): Promise<ShardResult> {
  if (options.maxSize)
    throw new UsageError("--max-size needs the whole output to measure, so it cannot go with --shard.");
  const output = await requestOutput(scene, options, pool, context);
  const { source, recipe, persist } = output;
  const [parts, plan, toolchain] = [resolve(folder), planChunks(recipe), await toolchainFor(recipe)];
  const chunks = shareOf(plan, shard);
  refuseForeignParts(parts, chunks);
  protectInputs(
    chunks.flatMap(({ index }) => (existsSync(partFolder(parts, index)) ? entriesOf(partFolder(parts, index)) : [])),
    output.reads,
  );
  writeManifest(parts, output);
  clearDrafts(parts, chunks);

  const isForeign = (part: string) => ![undefined, partsId(recipe)].includes(readRecord(part)?.id);
  const foreign = entriesOf(parts, isPartName).filter(isForeign);
  if (foreign.length) context.notify?.(`${folder} holds parts of another recipe. Run every shard to replace them all.`);

  await completeParts({ source, persist, outputs: [{ recipe, parts, toolchain }] }, chunks, drawPartsOn(pool), context);
  // No shard would replace the parts that a longer render left past this one's end.
  const planned = new Set(plan.map(({ index }) => partFolder(parts, index)));
  foreign.filter((part) => !planned.has(part) && isOurPart(part)).forEach(removePart);
  const frames = chunks.reduce((sum, { count }) => sum + count, 0);
  return { shard, parts, chunks, totalChunks: plan.length, frames, recipe };
}
