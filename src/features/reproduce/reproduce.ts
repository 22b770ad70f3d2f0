import { basename, join, resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import type { RunContext } from "../../base/run-context.js";
import type { FormatName } from "../../encode/encoding.js";
import { FORMATS, formatOfPath, suitsName } from "../../encode/formats.js";
import { drawPartsOn } from "../../render/draw-parts.js";
import { loadScene } from "../../render/load-scene.js";
import { toolchainFor } from "../../render/output/join.js";
import { publish } from "../../render/output/publish.js";
import { STDOUT } from "../../render/output/target.js";
import { Workspace } from "../../render/output/workspace.js";
import { type Pool, withPool } from "../../render/pool/pool.js";
import type { Options } from "../../render/recipe/options.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import type { Output } from "../../render/recipe/resolve-output.js";
import { filesRead } from "../../render/recipe/resolve-output.js";
import { fitToScene } from "../../render/recipe/resolve-spec.js";
import type { FileStamp } from "../../render/recipe/schema.js";
import { describeOutput, type RenderContext, type RenderResult, renderOutputs } from "../../render/render-outputs.js";
import { type RenderPool, withRenderPool } from "../../render/render-pool.js";
import { requireMusic } from "../../render/sound/music.js";
import { type Change, sceneChanges, toolchainChanges } from "../golden/changes.js";
import { filesOf, haveSameBytes, haveSamePixels, readOriginal } from "./original.js";
import type { ReproduceTasks } from "./reproduce-worker.js";

/** The outcome of `reproduce`, as `--json` prints it. */
export interface Reproduction extends RenderResult {
  original: string;
  sameBytes: boolean;
  /** Known for PNG files and sequences; null for other formats, unless their bytes are the same. */
  samePixels: boolean | null;
  /** What is not as it was when the original was made. */
  changes: Change[];
}

export interface ReproduceOptions extends Pick<Options, "out" | "audio" | "jobs" | "timeLimit"> {
  /** The scene to run. A file may only ask for a built-in one. */
  scene?: string;
}

function sceneFor(path: string, { scene }: Recipe, options: ReproduceOptions): string {
  if (options.scene !== undefined || scene.builtin) return options.scene ?? scene.name;
  const cause = `${path} was made from the scene file ${JSON.stringify(scene.name)}, and a scene is code.`;
  throw new UsageError(`${cause} If you have that file and trust it, name it with --scene.`);
}

/** Only the command line decides the place. Of the stamp, just the format's ending goes into it. */
function placeFor(path: string, format: FormatName, given?: string): string {
  const [name, { extension, folder }] = [basename(resolve(path)), FORMATS[format]];
  const isNamed = folder || (formatOfPath(name) && suitsName(format, name));
  const typed = given ?? join("out", "reproduced", isNamed ? name : name + extension);
  if (typed === STDOUT) return typed;
  if (given && !suitsName(format, given)) {
    throw new UsageError(`${path} is made again in its own format, so --out must end in ${extension}`);
  }
  return resolve(typed);
}

/** One frame of a loop, or a golden: neither is a whole output of any recipe. */
async function renderFrameFile(output: Output, stamp: FileStamp, context: RenderContext) {
  const { source, recipe, out } = output;
  const workspace = new Workspace(output);
  try {
    const frame = stamp.frame ?? recipe.start;
    const task = {
      source,
      recipe,
      frame,
      golden: !!stamp.golden,
      folder: workspace.subfolder(),
      timeLimit: context.timeLimit,
    };
    const built = await withPool("reproduce-worker", 1, (pool: Pool<ReproduceTasks>) =>
      pool.run("drawFrameFile", task, context.signal),
    );
    const encoding = { ...recipe.encoding, format: "still" as const };
    const result = describeOutput({ ...recipe, start: frame, frames: 1, encoding }, out, built);
    await context.accept?.(built, result);
    await publish(built, workspace.out);
    return result;
  } finally {
    workspace.close();
  }
}

/** Renders a file, or a PNG sequence's folder, again from its recipe, and compares the two. */
export const reproduce = (path: string, options: ReproduceOptions, context: RunContext): Promise<Reproduction> =>
  withRenderPool(options.jobs, (pool) =>
    renderAgain(path, options, pool, { ...context, timeLimit: options.timeLimit }),
  );

async function renderAgain(
  path: string,
  options: ReproduceOptions,
  pool: RenderPool,
  context: RunContext,
): Promise<Reproduction> {
  const stamp = readOriginal(path);
  const scene = await loadScene(sceneFor(path, stamp.recipe, options), pool, context);
  // A parameter that the scene has lost since is one of the changes, and no error.
  const params = Object.fromEntries(
    Object.entries(stamp.recipe.params).filter(([name]) => Object.hasOwn(scene.params, name)),
  );
  const recipe = await fitToScene({ ...stamp.recipe, params }, scene);
  const changes = [...sceneChanges(stamp.recipe, recipe), ...toolchainChanges(stamp, await toolchainFor(recipe))];

  const isFrameFile = stamp.frame !== undefined || !!stamp.golden;
  const format = isFrameFile ? "still" : recipe.encoding.format;
  const reads = [...filesOf(path), ...filesRead(scene.source, options)];
  const music = recipe.encoding.music && options.audio && resolve(options.audio);
  await requireMusic(recipe.encoding, music, "Name it with --audio.");
  const { persist } = await scene.settings(recipe);
  const output = {
    source: scene.source,
    recipe,
    format,
    reads,
    music,
    persist,
    out: placeFor(path, format, options.out),
  };

  const likeness = { sameBytes: false, samePixels: null as boolean | null };
  const accept = async (built: string) => {
    likeness.sameBytes = await haveSameBytes(built, path);
    if (likeness.sameBytes) likeness.samePixels = true;
    else if (format === "still" || format === "png") likeness.samePixels = await haveSamePixels(built, path);
    return true;
  };
  const result = isFrameFile
    ? await renderFrameFile(output, stamp, { ...context, accept })
    : (await renderOutputs([output], drawPartsOn(pool), { ...context, accept }))[0];
  return { ...result, original: resolve(path), ...likeness, changes };
}
