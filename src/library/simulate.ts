import { resolveShot } from "../render/resolve-shot.js";
import { loadScene } from "../render/scene-source.js";
import { startWorkers } from "../render/workers.js";
import { type Call, COMMON_OPTIONS, RANGE_OPTIONS, readCall, rethrow } from "./call.js";
import type { LibraryTasks } from "./library-worker.js";
import type { SimulateOptions, Snapshot } from "./types.js";

async function stepThrough(call: Call<Pick<SimulateOptions, "onFrame">>): Promise<Snapshot> {
  const { options, signal, onProgress, own } = call;
  const { timeLimit } = options;
  const scene = await loadScene(call.scene, ".", timeLimit);
  const shot = resolveShot(scene, options, ".", call.onNotice);
  const total = shot.frames;
  const task = { source: scene.source, shot, to: total, copyFrom: own.onFrame ? 0 : total - 1, timeLimit };
  const runner = startWorkers<LibraryTasks>("library-worker", 1);
  try {
    for (let from = 0; ; ) {
      const { next, snapshots } = await runner.run("stepFrames", { ...task, from }, signal);
      for (const snapshot of snapshots) {
        signal?.throwIfAborted();
        await own.onFrame?.(snapshot);
      }
      onProgress?.({ done: next, total });
      if (next === total) return snapshots[snapshots.length - 1];
      from = next;
    }
  } finally {
    await runner.close();
  }
}

/** The work of the public `simulate`. */
export async function simulate(scene: unknown, given: unknown): Promise<Snapshot> {
  try {
    return await stepThrough(readCall("simulate", scene, given, [...COMMON_OPTIONS, ...RANGE_OPTIONS, "onFrame"]));
  } catch (error) {
    rethrow(error);
  }
}
