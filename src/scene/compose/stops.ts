import type { Simulation } from "../../sim/simulation.js";

/** Steps that draw between two stops. */
const STRIDE = 4;

/** For a simulation with parts that draw as it steps: the tick from which they do, on the way to a given one. */
const firstDrawnTicks = new WeakMap<Simulation, (goal: number) => number>();

export function drawsAsItSteps(
  simulation: Simulation,
  firstDrawnTick: (goal: number) => number = () => -Infinity,
): void {
  firstDrawnTicks.set(simulation, firstDrawnTick);
}

/**
 * The ticks before `goal` at which whoever steps a simulation should let the event loop turn, because only that frees
 * what drawing allocates. There are none for a simulation whose steps draw nothing.
 */
export function* stopsBefore(simulation: Simulation, goal: number): Generator<number> {
  const from = simulation.settings.persist ? -Infinity : (firstDrawnTicks.get(simulation)?.(goal) ?? Infinity);
  for (let tick = Math.max(from, simulation.tick + STRIDE); tick < goal; tick += STRIDE) yield tick;
}
