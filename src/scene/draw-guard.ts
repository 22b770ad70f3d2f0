import { SceneError } from "../base/errors.js";
import type { Simulation } from "../sim/simulation.js";
import { StateGuard } from "../sim/state/guard.js";
import { copyState, firstDifference } from "../sim/state/inspect.js";
import type { Moment } from "../sim/timeline.js";

/** Refuses a `draw` that changes the simulation. */
export class DrawGuard {
  readonly #simulation: Simulation;
  readonly #state = new StateGuard();
  #observed: unknown;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** Call this just before `draw`. */
  remember(): void {
    const simulation = this.#simulation;
    if (simulation.scene.observe) this.#observed = copyState(simulation.observe());
    else this.#state.remember(simulation.state);
  }

  /** Call this just after it. */
  check({ frame, tick }: Moment): void {
    const simulation = this.#simulation;
    const path = simulation.scene.observe
      ? firstDifference(this.#observed, copyState(simulation.observe()))?.path
      : this.#state.changedPath();
    if (!path) return;
    const advice = "Frames are drawn in any order, so only step may change the state.";
    throw new SceneError(`${simulation.name}: draw changed ${path} at frame ${frame} (step ${tick}). ${advice}`);
  }
}
