import type { InputEvent } from "./input.js";
import { lastBegun, mixNumbers, Ramp } from "./ramp.js";

/** A ramp is taken as this many stretches of even speed, so that times convert both ways with exact arithmetic. */
const STRETCHES = 128;

/** From second `at` on one clock, which is second `to` on the other, that one runs `pace` times as fast. */
interface Stretch {
  at: number;
  to: number;
  pace: number;
}

function convert(stretches: Stretch[], seconds: number): number {
  const { at, to, pace } = lastBegun(stretches, seconds) ?? stretches[0];
  return to + (seconds - at) * pace;
}

/** Converts between the output's seconds and the simulation's, under a speed that a script may change. */
export class SpeedMap {
  /** Whether the speed ever changes. */
  readonly varies: boolean;
  readonly #forward: Stretch[] = [];
  readonly #backward: Stretch[] = [];

  constructor(speed: number, events: readonly InputEvent[]) {
    const changes = events.flatMap((event) => ("speed" in event ? [{ ...event, to: event.speed }] : []));
    const ramp = new Ramp(speed, changes, mixNumbers);
    const starts = changes.flatMap(({ at, over }, i) => {
      const times = over ? Array.from({ length: STRETCHES + 1 }, (_, n) => at + (over * n) / STRETCHES) : [at];
      return times.filter((time) => time < (changes[i + 1]?.at ?? Infinity));
    });
    [...new Set([0, ...starts])].forEach((simulated, i, all) => {
      const pace = ramp.at((simulated + (all[i + 1] ?? simulated)) / 2);
      const shown = i ? this.toOutput(simulated) : 0;
      this.#forward.push({ at: shown, to: simulated, pace });
      this.#backward.push({ at: simulated, to: shown, pace: 1 / pace });
    });
    this.varies = changes.length > 0;
  }

  toSimulation(seconds: number): number {
    return convert(this.#forward, seconds);
  }

  toOutput(seconds: number): number {
    return convert(this.#backward, seconds);
  }

  /** The speed at a time of the simulation's. */
  at(seconds: number): number {
    return 1 / (lastBegun(this.#backward, seconds) ?? this.#backward[0]).pace;
  }
}
