import { freeReadBacks } from "../raster/read-back.js";
import type { Simulation } from "../sim/simulation.js";

/** Steps that draw on a kept canvas between two turns of the event loop. */
const STEPS_A_TURN = 4;

/** Steps up to `tick`. What a kept canvas's steps allocate is freed only when the event loop turns, so this lets it. */
export async function advance(simulation: Simulation, tick: number): Promise<void> {
  while (simulation.settings.persist && tick - simulation.tick > STEPS_A_TURN) {
    simulation.advanceTo(simulation.tick + STEPS_A_TURN);
    await freeReadBacks();
  }
  simulation.advanceTo(tick);
}
