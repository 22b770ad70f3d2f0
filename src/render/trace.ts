import { UsageError } from "../sim/errors.js";
import { Simulation } from "../sim/simulation.js";
import { hashState } from "../sim/state-hash.js";
import { findOpaque, stateToJson } from "../sim/state-inspect.js";
import { momentOf } from "../sim/timeline.js";
import { fingerprint, type Shot } from "./recipe.js";
import { programOf } from "./scene-program.js";
import type { SceneSource } from "./scene-source.js";

/** Refuses a state that its hash cannot vouch for. For commands that rely on the hash. */
export function requireObservable(simulation: Simulation): void {
  const path = simulation.scene.observe ? undefined : findOpaque(simulation.state);
  if (!path) return;
  throw new UsageError(
    `${simulation.program.name}: ${path} hides its data in closures or private fields, so the state hash cannot see it. ` +
      "Give the scene an observe(state) that returns the data, such as its nodes' positions.",
  );
}

export interface TraceTask {
  source: SceneSource;
  shot: Shot;
  /** The frame to go on from. */
  frame: number;
  timeLimit?: number;
}

const BATCH_CHARACTERS = 1 << 20;
const BATCH_MS = 100;

let resting: { key: string; simulation: Simulation } | undefined;

/** The next few lines of a trace, one for each frame from `frame` on. */
export function traceLines({ source, shot, frame, timeLimit }: TraceTask): string[] {
  const key = (next: number) => fingerprint([shot, next]);
  const simulation =
    resting?.key === key(frame) ? resting.simulation : new Simulation(programOf(source), shot, { timeLimit });
  if (frame === shot.start) requireObservable(simulation);
  const lines: string[] = [];
  const deadline = performance.now() + BATCH_MS;
  let [next, characters] = [frame, 0];
  do {
    const { tick } = momentOf(next, shot.fps, simulation.settings.rate);
    simulation.advanceTo(tick);
    const observed = simulation.observe();
    const line = JSON.stringify({ frame: next++, tick, hash: hashState(observed), state: stateToJson(observed) });
    lines.push(line);
    characters += line.length;
  } while (next < shot.start + shot.frames && characters < BATCH_CHARACTERS && performance.now() < deadline);
  resting = { key: key(next), simulation };
  return lines;
}
