import { type Conditions, Simulation, type SimulationHooks } from "../sim/simulation.js";
import type { View } from "./painter.js";
import { programOf } from "./program.js";
import type { SceneSource } from "./source.js";

/** Evaluates a scene afresh, and steps it through its warm-up. */
export const startSimulation = (source: SceneSource, spec: Conditions & View, hooks?: SimulationHooks): Simulation =>
  new Simulation(programOf(source), spec, hooks);
