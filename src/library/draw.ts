import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stillOptions } from "../render/options.js";
import { publish } from "../render/publish.js";
import { openWorkspace } from "../render/render-jobs.js";
import { type Job, resolveJob } from "../render/resolve-job.js";
import { loadScene } from "../render/scene-source.js";
import { startWorkers } from "../render/workers.js";
import { type Call, COMMON_OPTIONS, PICTURE_OPTIONS, RANGE_OPTIONS, readCall, rethrow } from "./call.js";
import type { DrawnFrame, LibraryTasks } from "./library-worker.js";
import type { Frame } from "./types.js";

const jobOf = async ({ scene, options, onNotice }: Call): Promise<Job> =>
  resolveJob(await loadScene(scene, ".", options.timeLimit), options, ".", onNotice);

/** A job's frames, drawn on a thread that works on the next few while the caller has these. */
async function* drawAhead({ source, recipe }: Job, call: Call, png = false): AsyncGenerator<DrawnFrame, void> {
  const { options, signal, onProgress } = call;
  const total = recipe.frames;
  const runner = startWorkers<LibraryTasks>("library-worker", 1);
  const request = (from: number) => {
    if (from === total) return undefined;
    const reply = runner.run(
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
    await runner.close();
  }
}

/** The work of the public `frames`. */
export async function* frames(scene: unknown, given: unknown): AsyncGenerator<Frame, void> {
  try {
    const call = readCall("frames", scene, given, [...COMMON_OPTIONS, ...RANGE_OPTIONS, ...PICTURE_OPTIONS, "loop"]);
    call.options.format = "png";
    const job = await jobOf(call);
    for await (const frame of drawAhead(job, call)) yield { ...frame, recipe: job.recipe };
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
    const job = await jobOf(call);
    const workspace = call.options.out === undefined ? undefined : openWorkspace(job);
    try {
      const drawn: DrawnFrame[] = [];
      for await (const frame of drawAhead(job, call, !!workspace)) drawn.push(frame);
      const { png, ...frame } = drawn[0];
      if (workspace && png) {
        const built = join(workspace.subfolder(), "still.png");
        writeFileSync(built, png);
        await publish(built, workspace.out);
      }
      return { ...frame, recipe: job.recipe };
    } finally {
      workspace?.close();
    }
  } catch (error) {
    rethrow(error);
  }
}
