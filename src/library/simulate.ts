import type { LibraryTasks } from "../render/frames/frames-worker.js";
import { loadScene } from "../render/load-scene.js";
import { startWorkers } from "../render/pool/pool.js";
import { resolveSpec } from "../render/recipe/resolve-spec.js";
import { type Call, COMMON_OPTIONS, RANGE_OPTIONS, readCall, rethrow } from "./call.js";
import type { SimulateOptions, Snapshot } from "./types.js";

async function stepThrough(call: Call<Pick<SimulateOptions, "onFrame">>): Promise<Snapshot> {
  const { options, signal, onProgress, own } = call;
  const { timeLimit } = options;
  const scene = await loadScene(call.scene, ".", timeLimit);
  const spec = resolveSpec(scene, options, ".", call.onNotice);
  const total = spec.frames;
  const task = { source: scene.source, spec, to: total, copyFrom: own.onFrame ? 0 : total - 1, timeLimit };
  const pool = startWorkers<LibraryTasks>("frames-worker", 1);
  try {
    for (let from = 0; ; ) {
      const { next, snapshots } = await pool.run("stepFrames", { ...task, from }, signal);
      for (const snapshot of snapshots) {
        signal?.throwIfAborted();
        await own.onFrame?.(snapshot);
      }
      onProgress?.({ done: next, total });
      if (next === total) return snapshots[snapshots.length - 1];
      from = next;
    }
  } finally {
    await pool.close();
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
