import { freeReadBacks } from "../raster/read-back.js";
import type { Simulation } from "../sim/simulation.js";
import { stopsBefore } from "./compose/stops.js";

/** Steps up to `tick`. What steps that draw allocate is freed only when the event loop turns, so this lets it. */
export async function advance(simulation: Simulation, tick: number): Promise<void> {
  for (const stop of stopsBefore(simulation, tick)) {
    simulation.advanceTo(stop);
    await freeReadBacks();
  }
  simulation.advanceTo(tick);
}
