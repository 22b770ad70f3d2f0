import type { RunContext } from "../base/run-context.js";
import { formatBytes } from "../base/units.js";
import { FORMATS, formatOfPath } from "../encode/formats.js";
import { findFfmpeg, probeFfmpeg } from "../encode/video/ffmpeg-install.js";
import { type DrawParts, drawPartsOn } from "./draw-parts.js";
import { loadScene } from "./load-scene.js";
import { planBudget } from "./max-size/plan.js";
import { refuseUnusedOptions } from "./recipe/applicable.js";
import type { Options } from "./recipe/options.js";
import { type Output, resolveOutput } from "./recipe/resolve-output.js";
import { type RenderContext, type RenderResult, renderOutputs } from "./render-outputs.js";
import { type RenderPool, withRenderPool } from "./render-pool.js";

/** Asks ffmpeg what it is while the scene loads, if the output looks like a video. A failure shows when it matters. */
function probeAhead({ format, out }: Options): void {
  const likely = format ?? (out === undefined ? "mp4" : formatOfPath(out));
  const ffmpeg = likely && FORMATS[likely].ffmpeg && findFfmpeg();
  if (ffmpeg) probeFfmpeg(ffmpeg).catch(() => {});
}

/** Renders ever lower recipes until one fits in `limit` bytes. Only that one is written. */
async function renderWithin(output: Output, limit: number, pool: RenderPool, draw: DrawParts, context: RenderContext) {
  const budget = await planBudget(output, limit, pool, context);
  for (;;) {
    const [result] = await renderOutputs([{ ...output, recipe: budget.recipe }], draw, {
      ...context,
      accept: (_built, made) => made.bytes <= limit,
    });
    if (result.bytes <= limit) {
      if (budget.concessions) context.notify?.(`To fit in ${formatBytes(limit)}: ${budget.concessions}.`);
      return result;
    }
    budget.lower(result.bytes);
  }
}

/** The one output that a command or a call asks for. */
export async function requestOutput(
  scene: string,
  options: Options,
  pool: RenderPool,
  context: RunContext,
): Promise<Output> {
  const loaded = await loadScene(scene, pool, context);
  const output = await resolveOutput(loaded, options, ".", context.notify);
  refuseUnusedOptions(options, output.recipe, loaded);
  return output;
}

/** From a scene's name and checked options to a finished output. `elsewhere` draws in place of this machine. */
export function renderScene(
  scene: string,
  options: Options,
  given: RenderContext,
  elsewhere?: DrawParts,
): Promise<RenderResult> {
  const context = { ...given, timeLimit: options.timeLimit };
  probeAhead(options);
  return withRenderPool(options.jobs, async (pool) => {
    const output = await requestOutput(scene, options, pool, context);
    if (options.maxSize) return renderWithin(output, options.maxSize, pool, elsewhere ?? drawPartsOn(pool), context);
    // The workers wind down while the parts are joined.
    const here: DrawParts = (...work) => drawPartsOn(pool)(...work).finally(() => void pool.close());
    const [result] = await renderOutputs([output], elsewhere ?? here, context);
    return { ...result, workers: pool.workersUsed };
  });
}
