import { join, resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { RunContext } from "../../base/run-context.js";
import { formatOfPath } from "../../encode/formats.js";
import { encodePng } from "../../encode/png/files.js";
import { bestColumns } from "../../kit/compose/grid-layout.js";
import { type LoadedScene, loadScene } from "../../render/load-scene.js";
import { publishPng } from "../../render/output/publish.js";
import { STDOUT } from "../../render/output/target.js";
import { withPool } from "../../render/pool/pool.js";
import { mergeOptions, type Options } from "../../render/recipe/options.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import { filesRead, resolveOutput } from "../../render/recipe/resolve-output.js";
import { resolveSpec } from "../../render/recipe/resolve-spec.js";
import { combine, describeVariation, type Variation } from "../../render/recipe/variations.js";
import type { RenderPool } from "../../render/render-pool.js";
import { outputName } from "../../scene/name.js";
import { frameTime } from "../../sim/timeline.js";
import { MOST_CELLS, planAxes, type SheetRequest, withoutGrid } from "./axes.js";
import { drawSheet, layOutSheet } from "./picture.js";

export interface SheetResult {
  /** An absolute path, or "-" for stdout. */
  out: string;
  width: number;
  height: number;
  bytes: number;
  columns: number;
  /** Row by row. `hash` is the state hash. */
  cells: ({ label: string; frame: number; hash: string } & Pick<Recipe, "seed" | "params">)[];
}

/** Pixels along the longer side of a picture, when no size is given. */
const CELL_SIDE = 400;

/** The recipe of one picture, whose `start` is its frame. */
async function recipeOf(
  scene: LoadedScene,
  options: Options,
  { when, seed = options.seed, set }: Variation,
): Promise<Recipe> {
  const own: Options = { start: when, seed, set: set ?? {}, frames: 1, format: "still" };
  return (await resolveOutput(scene, mergeOptions(options, own))).recipe;
}

/** One size for all pictures, even where a parameter changes the stage. */
async function cellSize(scene: LoadedScene, options: Options, first: Variation) {
  const { width, height } = await recipeOf(scene, options, first);
  const shrink = options.size || options.scale ? 1 : Math.min(1, CELL_SIDE / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * shrink)), height: Math.max(1, Math.round(height * shrink)) };
}

const settingsText = (values: object) => Object.entries(values).map(([name, value]) => `${name} = ${value}`);
const timeText = ({ start, fps }: Recipe) => `${frameTime(start, fps).toFixed(2)} s`;

function captionOf(variation: Variation, recipe: Recipe, framesVary: boolean) {
  const words = describeVariation(variation, recipe.params);
  if (framesVary || !words.length) words.push(`frame ${recipe.start}`);
  return { label: words.join(" · "), detail: framesVary ? timeText(recipe) : "" };
}

/** What all pictures have in common. */
async function subtitleOf(
  scene: LoadedScene,
  options: Options,
  { seed, set = {} }: Variation,
  recipe: Recipe,
  framesVary: boolean,
) {
  const base = (await resolveSpec(scene, { preset: options.preset })).params;
  const changed = Object.entries(recipe.params).filter(
    ([name, value]) => !(name in set) && `${value}` !== `${base[name]}`,
  );
  return [
    scene.description,
    !framesVary && `frame ${recipe.start} (${timeText(recipe)})`,
    seed === undefined && `seed ${recipe.seed}`,
    options.preset && `preset ${options.preset}`,
    ...settingsText(Object.fromEntries(changed)),
  ]
    .filter(Boolean)
    .join("  ·  ");
}

function drawCells(
  scene: LoadedScene,
  recipes: Recipe[],
  pool: RenderPool,
  { signal, onProgress, timeLimit }: RunContext,
) {
  let done = 0;
  const draw = async ({ start: from, ...rest }: Recipe) => {
    // As frames of one long output, pictures that differ only in time go on from each other's state.
    const recipe = { ...rest, start: 0, frames: LIMITS.frames + 1 };
    const [frame] = await pool.run(
      "drawFrames",
      { source: scene.source, recipe, from, to: from + 1, timeLimit },
      signal,
    );
    onProgress?.({ done: ++done, total: recipes.length });
    return frame;
  };
  return Promise.all(recipes.map(draw));
}

/** Writes a contact sheet. The size in `options` is that of each picture. */
export function makeSheet(
  name: string,
  options: Options,
  request: SheetRequest,
  given: RunContext,
): Promise<SheetResult> {
  const context = { ...given, timeLimit: options.timeLimit };
  return withPool("render-worker", { jobs: options.jobs }, async (pool: RenderPool) =>
    writeSheet(await loadScene(name, pool, context), options, request, pool, context),
  );
}

async function writeSheet(
  scene: LoadedScene,
  options: Options,
  request: SheetRequest,
  pool: RenderPool,
  context: RunContext,
): Promise<SheetResult> {
  const { out: typedOut = join("out", `${outputName(scene.source)}-sheet.png`), ...all } = options;
  const shared = withoutGrid(all);
  if (typedOut !== STDOUT && formatOfPath(typedOut) !== "still") {
    throw new UsageError(`A sheet is a PNG, so its name must end in .png, and ${typedOut} does not.`);
  }
  const axes = await planAxes(scene, all, request);
  const variations = combine(axes, MOST_CELLS);
  const count = variations.length;
  const size = await cellSize(scene, shared, variations[0]);
  const recipes: Recipe[] = [];
  for (const variation of variations) recipes.push(await recipeOf(scene, mergeOptions(shared, { size }), variation));

  const [rows, across] = axes.filter((axis) => axis.length > 1);
  const fitting = rows && across ? across.length : bestColumns(count, size.width / size.height);
  const layout = layOutSheet(count, Math.min(count, request.columns ?? fitting), size.width, size.height);
  const out = typedOut === STDOUT ? STDOUT : resolve(typedOut);
  const { png, cells } = await publishPng({ out, reads: filesRead(scene.source, options) }, async () => {
    const drawn = await drawCells(scene, recipes, pool, context);
    const framesVary = axes[axes.length - 1].length > 1;
    const cells = drawn.map((frame, i) => ({ ...frame, ...captionOf(variations[i], recipes[i], framesVary) }));
    const subtitle = await subtitleOf(scene, options, variations[0], recipes[0], framesVary);
    return { cells, png: encodePng(drawSheet(layout, outputName(scene.source), subtitle, cells), false) };
  });
  return {
    out,
    width: layout.width,
    height: layout.height,
    bytes: png.length,
    columns: layout.columns,
    cells: cells.map(({ label, frame, hash }, i) => ({
      label,
      frame,
      hash,
      seed: recipes[i].seed,
      params: recipes[i].params,
    })),
  };
}
