import { fingerprint } from "../../base/hashes.js";
import { advance } from "../../scene/advance.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Simulation } from "../../sim/simulation.js";
import { hashState } from "../../sim/state/hash.js";
import { stateToJson } from "../../sim/state/inspect.js";
import { requireObservable } from "../../sim/state/observable.js";
import { Timeline } from "../../sim/timeline.js";
import type { FrameSpec } from "../recipe/recipe.js";
import { StateField } from "./state-fields.js";

export interface TraceTask {
  source: SceneSource;
  spec: FrameSpec;
  /** The frame to go on from. */
  frame: number;
  /** The paths that a line gives in place of the whole state. */
  fields?: string[];
  timeLimit?: number;
}

const BATCH_CHARACTERS = 1 << 20;
const BATCH_MS = 100;

let cached: { key: string; simulation: Simulation; wanted?: StateField[] } | undefined;

/** The next few lines of a trace, one for each frame from `frame` on. */
export async function traceLines({ source, spec, frame, fields, timeLimit }: TraceTask): Promise<string[]> {
  const key = (next: number) => fingerprint([spec, next]);
  const simulation = cached?.key === key(frame) ? cached.simulation : startSimulation(source, spec, { timeLimit });
  if (frame === spec.start) requireObservable(simulation);
  const timeline = new Timeline(spec, simulation.settings);
  const wanted = cached?.wanted ?? fields?.map((field) => new StateField(field));
  const lines: string[] = [];
  const deadline = performance.now() + BATCH_MS;
  let [next, characters] = [frame, 0];
  do {
    const { tick } = timeline.momentAt(next);
    await advance(simulation, tick);
    const observed = simulation.observe();
    const shown = wanted ? Object.fromEntries(wanted.map((field) => [field.name, field.read(observed)])) : observed;
    const line = JSON.stringify({ frame: next++, tick, hash: hashState(observed), state: stateToJson(shown) });
    lines.push(line);
    characters += line.length;
  } while (next < spec.start + spec.frames && characters < BATCH_CHARACTERS && performance.now() < deadline);
  cached = { key: key(next), simulation, wanted };
  return lines;
}
