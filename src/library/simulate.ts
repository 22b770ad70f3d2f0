import { loadScene } from "../render/load-scene.js";
import { optionsIn } from "../render/recipe/option-groups.js";
import { resolveSpec } from "../render/recipe/resolve-spec.js";
import { type RenderPool, withRenderPool } from "../render/render-pool.js";
import { type Call, readCall, rethrow } from "./call.js";
import type { SimulateOptions, Snapshot } from "./types.js";

const SIMULATE_OPTIONS = [...optionsIn("simulation", "clock", "range", "sizing", "work"), "onFrame"];

async function stepThrough(call: Call<Pick<SimulateOptions, "onFrame">>, pool: RenderPool): Promise<Snapshot> {
  const { options, signal, onProgress, own, timeLimit } = call;
  const scene = await loadScene(call.scene, pool, call);
  const spec = await resolveSpec(scene, options, ".", call.notify);
  const total = spec.frames;
  const task = { source: scene.source, spec, to: total, copyFrom: own.onFrame ? 0 : total - 1, timeLimit };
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
}

/** The work of the public `simulate`. */
export async function simulate(scene: unknown, given: unknown): Promise<Snapshot> {
  try {
    const call = readCall<SimulateOptions>("simulate", scene, given, SIMULATE_OPTIONS);
    return await withRenderPool(1, (pool) => stepThrough(call, pool));
  } catch (error) {
    rethrow(error);
  }
}
