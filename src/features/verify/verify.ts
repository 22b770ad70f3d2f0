import { loadScene } from "../../render/load-scene.js";
import { type Pool, withPool } from "../../render/pool/pool.js";
import type { Options } from "../../render/recipe/options.js";
import { resolveSpec } from "../../render/recipe/resolve-spec.js";
import { RESULT_VERSION } from "../golden/results.js";
import { describeFault, type Fault, type RunName, stateFault, stepBefore } from "./fault.js";
import type { Reference, RunTask } from "./runs.js";
import type { VerifyTasks } from "./verify-worker.js";

/** The outcome of `verify`, as `--json` prints it. */
export interface VerifyResult {
  version: typeof RESULT_VERSION;
  ok: boolean;
  scene: string;
  frames: number;
  /** The workers that the frames were spread over. */
  workers: number;
  /** With no fault: the last tick, and the state hash there. */
  tick?: number;
  hash?: string;
  /** What is worth knowing, though it is no fault. */
  notices?: string[];
  fault?: Fault & { run: RunName; message: string };
}

const DEFAULT_WORKERS = 3;
const BACKWARD_CHUNKS = 4;

type Found = { run: RunName; fault: Fault };

/** Shares of the frames that lie between each other, so that no worker draws two frames in a row. */
const interleave = (frames: number[], count: number): number[][] =>
  Array.from({ length: count }, (_, share) => frames.filter((_frame, index) => index % count === share));

/** Chunks of the frames, from the last to the first. */
function backwardChunks(frames: number[]): number[][] {
  const edge = (index: number) => Math.floor((index * frames.length) / BACKWARD_CHUNKS);
  return Array.from({ length: BACKWARD_CHUNKS }, (_, index) => frames.slice(edge(index), edge(index + 1))).reverse();
}

/** Draws each share from a simulation of its own, on `threads` new threads, and returns the earliest fault. */
async function replayShares(
  task: RunTask & Reference,
  shares: number[][],
  threads: number,
  home: Pool<VerifyTasks>,
  signal?: AbortSignal,
): Promise<Fault | undefined> {
  const departures = await withPool("verify-worker", threads, (pool: Pool<VerifyTasks>) =>
    Promise.all(
      shares.filter((frames) => frames.length).map((frames) => pool.run("replay", { ...task, frames }, signal)),
    ),
  );
  const [first] = departures.filter((found) => found !== undefined).sort((a, b) => a.tick - b.tick);
  if (!first) return undefined;
  const { tick } = first;
  if ("frame" in first) return { kind: "pixels", tick, step: stepBefore(tick), frame: first.frame };
  return stateFault(await home.run("stateAt", { ...task, tick }, signal), first.state, tick);
}

async function findFault(
  task: RunTask,
  workers: number,
  home: Pool<VerifyTasks>,
  signal?: AbortSignal,
): Promise<Found | Reference> {
  const twice = await home.run("runTwice", task, signal);
  if (twice.fault) return { run: "twice", fault: twice.fault };
  const { fault, ...reference } = await home.run("runDrawn", task, signal);
  if (fault) return { run: "drawn", fault };

  const frames = reference.pixels.map((_, index) => task.spec.start + index);
  const [spread, backward] = await Promise.all([
    replayShares({ ...task, ...reference }, interleave(frames, workers), workers, home, signal),
    replayShares({ ...task, ...reference }, backwardChunks(frames), 1, home, signal),
  ]);
  if (backward && backward.tick < (spread?.tick ?? Infinity)) return { run: "backward", fault: backward };
  if (spread) return { run: "spread", fault: spread };
  return { ...reference, notices: [...new Set([...twice.notices, ...reference.notices])] };
}

/** Runs a scene twice, drawn and undrawn, out of order and on several workers, and compares every step and frame. */
export function verifyScene(scene: string, options: Options, signal?: AbortSignal): Promise<VerifyResult> {
  const { timeLimit, jobs: workers = DEFAULT_WORKERS } = options;
  return withPool("verify-worker", 1, async (home) => {
    const loaded = await loadScene(scene, home, { timeLimit, signal });
    const spec = await resolveSpec(loaded, options);
    const found = await findFault({ source: loaded.source, spec, timeLimit }, workers, home, signal);
    const result = { version: RESULT_VERSION, ok: true, scene: spec.scene.name, frames: spec.frames, workers } as const;
    if ("states" in found) {
      const { states, notices } = found;
      return { ...result, tick: states.length - 1, hash: states.at(-1), ...(notices.length > 0 && { notices }) };
    }
    const { run, fault } = found;
    return { ...result, ok: false, fault: { ...fault, run, message: describeFault(fault, run) } };
  });
}
