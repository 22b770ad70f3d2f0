import { type Conditions, Simulation, type SimulationHooks } from "../sim/simulation.js";
import { evaluateScene } from "./evaluate.js";
import type { View } from "./painter.js";
import type { SceneSource } from "./source.js";

/** Evaluates a scene afresh, and steps it through its warm-up. */
export function startSimulation(source: SceneSource, spec: Conditions & View, hooks: SimulationHooks = {}): Simulation {
  const { host, scene } = evaluateScene(source, spec, hooks.timeLimit);
  return new Simulation(host, scene, spec, hooks);
}
