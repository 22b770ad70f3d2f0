import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DrawnFrame, LibraryTasks } from "../render/frames/frames-worker.js";
import { loadScene } from "../render/load-scene.js";
import { publish } from "../render/output/publish.js";
import { startWorkers } from "../render/pool/pool.js";
import { stillOptions } from "../render/recipe/options.js";
import { type Output, resolveOutput } from "../render/recipe/resolve-output.js";
import { openWorkspace } from "../render/render-outputs.js";
import { type Call, COMMON_OPTIONS, PICTURE_OPTIONS, RANGE_OPTIONS, readCall, rethrow } from "./call.js";
import type { Frame } from "./types.js";

const outputOf = async ({ scene, options, onNotice }: Call): Promise<Output> =>
  resolveOutput(await loadScene(scene, ".", options.timeLimit), options, ".", onNotice);

/** A job's frames, drawn on a thread that works on the next few while the caller has these. */
async function* drawAhead({ source, recipe }: Output, call: Call, png = false): AsyncGenerator<DrawnFrame, void> {
  const { options, signal, onProgress } = call;
  const total = recipe.frames;
  const pool = startWorkers<LibraryTasks>("frames-worker", 1);
  const request = (from: number) => {
    if (from === total) return undefined;
    const reply = pool.run(
      "drawFrames",
      { source, recipe, from, to: total, timeLimit: options.timeLimit, png },
      signal,
    );
    // It may fail while nobody waits for it, or after the caller has left.
    reply.catch(() => {});
    return reply;
  };
  try {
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
  } finally {
    await pool.close();
  }
}

/** The work of the public `frames`. */
export async function* frames(scene: unknown, given: unknown): AsyncGenerator<Frame, void> {
  try {
    const call = readCall("frames", scene, given, [...COMMON_OPTIONS, ...RANGE_OPTIONS, ...PICTURE_OPTIONS, "loop"]);
    call.options.format = "png";
    const output = await outputOf(call);
    for await (const frame of drawAhead(output, call)) yield { ...frame, recipe: output.recipe };
  } catch (error) {
    rethrow(error);
  }
}

/** The work of the public `still`. */
export async function still(scene: unknown, given: unknown): Promise<Frame> {
  try {
    const names = [...COMMON_OPTIONS, ...PICTURE_OPTIONS, "frame", "out"];
    const call = readCall<{ frame?: unknown }>("still", scene, given, names);
    Object.assign(call.options, stillOptions("frame", call.own.frame ?? 0));
    const output = await outputOf(call);
    const workspace = call.options.out === undefined ? undefined : openWorkspace(output);
    try {
      const drawn: DrawnFrame[] = [];
      for await (const frame of drawAhead(output, call, !!workspace)) drawn.push(frame);
      const { png, ...frame } = drawn[0];
      if (workspace && png) {
        const built = join(workspace.subfolder(), "still.png");
        writeFileSync(built, png);
        await publish(built, workspace.out);
      }
      return { ...frame, recipe: output.recipe };
    } finally {
      workspace?.close();
    }
  } catch (error) {
    rethrow(error);
  }
}
