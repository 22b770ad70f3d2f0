import { stateView } from "../../sim/state/view.js";

/** A countdown in steps. Call `tick` once in every step. */
export class Timer {
  /** Steps until it runs out; 0 once it has. */
  left = 0;
  /** The steps that it was last started with. */
  length = 0;

  /** Without `steps` it waits for `start`. */
  constructor(steps?: number) {
    if (steps !== undefined) this.start(steps);
  }

  /** Whether it has been started and has not run out. */
  get running(): boolean {
    return this.left > 0;
  }

  /** Starts it afresh. `steps` is rounded, so `seconds * rate` will do, and is at least 1, so it always goes off. */
  start(steps: number): this {
    this.left = this.length = Math.max(1, Math.round(steps));
    return this;
  }

  /** Stops it without its going off. */
  stop(): this {
    this.left = 0;
    return this;
  }

  /** Counts one step. Returns true in the one step in which it runs out. */
  tick(): boolean {
    return this.running && --this.left === 0;
  }

  /** How far it has run, from 0 to 1, for drawing. It is 1 while it is not running. */
  progress(alpha = 1): number {
    return this.running ? Math.max(0, 1 - (this.left + 1 - alpha) / this.length) : 1;
  }

  [stateView]() {
    return { left: this.left, length: this.length };
  }
}
