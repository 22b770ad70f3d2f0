import { freeReadBacks } from "../../../raster/read-back.js";
import type { FrameSpec } from "../../../render/recipe/recipe.js";
import type { SceneSource } from "../../../scene/source.js";
import { startSimulation } from "../../../scene/start-simulation.js";
import type { Simulation } from "../../../sim/simulation.js";

/** Short state hashes on the way to one golden frame, from the frame before it. */
export interface StepHashes {
  /** The first and the last tick that are hashed. Those of a warm-up are negative. */
  from: number;
  to: number;
  /** Ticks from one hash to the next. */
  every: number;
  /** The hashes, joined, in lines. */
  hashes: string[];
}

/** Where a simulation leaves its recording. */
export interface FirstDifference {
  /** The first tick whose state is known to differ. */
  tick: number;
  /** The call of `step` that made that state; null where `init` made it. */
  step: number | null;
  /** The last tick whose state is known to be the same, if any. It is `tick - 1` where the step is known exactly. */
  sameAtTick: number | null;
}

/** A scene, and all that decides its simulation. */
export interface Run {
  source: SceneSource;
  recipe: FrameSpec;
  timeLimit?: number;
}

/** Of one frame. A longer run is hashed at every second step, or every third, and so on. */
export const MOST_HASHES = 4000;
/** In base 64, so one difference in 260,000 is noticed a step late. */
const DIGITS = 3;
const LINE = new RegExp(`.{1,${40 * DIGITS}}`, "g");

const startBeforeWarmup = ({ source, recipe, timeLimit }: Run) =>
  startSimulation(source, recipe, { timeLimit, beforeWarmup: true });

async function hashAt(simulation: Simulation, tick: number): Promise<string> {
  await freeReadBacks();
  simulation.advanceTo(tick);
  return Buffer.from(simulation.hash(), "hex").toString("base64url").slice(0, DIGITS);
}

function* ticksOf({ from, to, every }: Omit<StepHashes, "hashes">): Generator<number> {
  for (let tick = from; tick < to; tick += every) yield tick;
  if (from <= to) yield to;
}

/** Runs a scene and hashes its way to each of `ticks`, which are in order. */
export async function hashSteps(run: Run, ticks: number[]): Promise<StepHashes[]> {
  const simulation = startBeforeWarmup(run);
  const all: StepHashes[] = [];
  let from = simulation.tick;
  for (const to of ticks) {
    const range = { from, to, every: Math.max(1, Math.ceil((to - from) / (MOST_HASHES - 1))) };
    let joined = "";
    for (const tick of ticksOf(range)) joined += await hashAt(simulation, tick);
    all.push({ ...range, hashes: joined.match(LINE) ?? [] });
    from = to + 1;
  }
  return all;
}

/**
 * Runs a scene again beside its recorded hashes, as far as `lastTick`. Hashing every step can cost more than the steps
 * do, so a check comes here only after a frame has failed.
 */
export async function findFirstDifference(
  run: Run,
  recorded: StepHashes[],
  lastTick: number,
): Promise<FirstDifference | undefined> {
  const simulation = startBeforeWarmup(run);
  const start = simulation.tick;
  let sameAtTick: number | null = null;
  for (const steps of recorded) {
    const joined = steps.hashes.join("");
    let at = 0;
    for (const tick of ticksOf(steps)) {
      const hash = joined.slice(at, at + DIGITS);
      at += DIGITS;
      if (!hash || tick > lastTick) break;
      if (tick < simulation.tick) continue;
      if (hash !== (await hashAt(simulation, tick)))
        return { tick, step: tick === start ? null : tick - 1, sameAtTick };
      sameAtTick = tick;
    }
  }
  return undefined;
}
