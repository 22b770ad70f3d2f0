import { origins } from "../features/golden/matcher/origin.js";
import { drawPartsOn } from "../render/draw-parts.js";
import type { DrawnFrame } from "../render/frames/frame-tasks.js";
import { publishPng } from "../render/output/publish.js";
import { FRAME_OPTIONS, optionsIn } from "../render/recipe/option-groups.js";
import { when } from "../render/recipe/option-values.js";
import { parseValue, stillOptions } from "../render/recipe/options.js";
import { lengthOf } from "../render/recipe/recipe.js";
import type { Output } from "../render/recipe/resolve-output.js";
import { renderOutputs } from "../render/render-outputs.js";
import { type RenderPool, startRenderPool, withRenderPool } from "../render/render-pool.js";
import { requestOutput } from "../render/render-scene.js";
import { type Call, readCall, rethrow } from "./call.js";
import type { Frame } from "./types.js";

const FRAMES_OPTIONS = [...FRAME_OPTIONS, ...optionsIn("range", "order", "work")];
const STILL_OPTIONS = [...FRAME_OPTIONS, ...optionsIn("work", "out"), "frame"];

async function outputOf(call: Call, pool: RenderPool): Promise<Output> {
  const output = await requestOutput(call.scene, call.options, pool, call);
  // A golden assertion on one of its frames runs the scene again, to say what changed.
  origins.set(output.recipe, { source: output.source, timeLimit: call.timeLimit });
  return output;
}

/** An output's frames. The worker draws the next few while the caller has these. */
async function* drawAhead({ source, recipe }: Output, call: Call, pool: RenderPool): AsyncGenerator<DrawnFrame, void> {
  const { timeLimit, signal, onProgress } = call;
  const total = lengthOf(recipe);
  const request = (from: number) => {
    if (from === total) return undefined;
    const reply = pool.run("drawFrames", { source, recipe, from, to: total, timeLimit }, signal);
    // It may fail while nobody waits for it, or after the caller has left.
    reply.catch(() => {});
    return reply;
  };
  let done = 0;
  for (let reply = request(0); reply; ) {
    const drawn = await reply;
    reply = request(done + drawn.length);
    for (const frame of drawn) {
      signal?.throwIfAborted();
      done++;
      onProgress?.({ done, total });
      yield frame;
    }
  }
}

/** The work of the public `frames`. */
export async function* frames(scene: unknown, given: unknown): AsyncGenerator<Frame, void> {
  const pool = startRenderPool(1);
  try {
    const call = readCall("frames", scene, given, FRAMES_OPTIONS);
    call.options.format = "png";
    const output = await outputOf(call, pool);
    for await (const frame of drawAhead(output, call, pool)) yield { ...frame, recipe: output.recipe };
  } catch (error) {
    rethrow(error);
  } finally {
    await pool.close();
  }
}

/** The work of the public `still`. */
export const still = (scene: unknown, given: unknown): Promise<Frame> =>
  withRenderPool(1, async (pool) => {
    const call = readCall<{ frame?: unknown }>("still", scene, given, STILL_OPTIONS);
    const start = parseValue("frame", when, call.own.frame ?? 0);
    const { out, ...options } = { ...call.options, ...stillOptions(start, call.options.out) };
    const isVector = options.format !== "still";
    if (isVector)
      await renderOutputs([await outputOf({ ...call, options: { ...options, out } }, pool)], drawPartsOn(pool), call);
    const output = await outputOf(
      { ...call, options: { ...options, format: "still", out: isVector ? undefined : out } },
      pool,
    );
    const { source, recipe } = output;
    const task = { source, recipe, from: 0, to: 1, timeLimit: call.timeLimit, png: out !== undefined && !isVector };
    const draw = async () => (await pool.run("drawFrames", task, call.signal))[0] as Required<DrawnFrame>;
    const { png: _, ...frame } = await (task.png ? publishPng(output, draw) : draw());
    call.onProgress?.({ done: 1, total: 1 });
    return { ...frame, recipe };
  }).catch(rethrow);
