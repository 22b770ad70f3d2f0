import { stateView } from "motionsim";
import { checkFinite, checkPositive } from "../check.js";
import { Extent } from "../numerics/extent.js";

/** The last seconds of some named quantities. Keep it in the state, and add to it in `step`. */
export class History {
  /** How long a sample is kept. */
  readonly seconds: number;
  /** Oldest first. */
  readonly times: number[] = [];
  /** For each name, a value for each of `times`. NaN is a gap. */
  readonly values: Record<string, number[]> = {};
  /** For each name, the range of all its values, the forgotten ones too. */
  readonly extents: Record<string, Extent> = {};

  constructor(seconds = 10) {
    checkPositive("A History's length in seconds", seconds);
    this.seconds = seconds;
  }

  /** Records the quantities at a time, which is no earlier than the last. A name that is left out gets a gap. */
  add(time: number, sample: Readonly<Record<string, number>>): void {
    const { times, values, extents } = this;
    checkFinite("History.add(time, { name: value })", { time });
    if (time < times[times.length - 1])
      throw new RangeError(`A History at ${times.at(-1)} s cannot go back to ${time} s`);
    if (typeof sample !== "object") throw new TypeError("History.add takes named values, as in add(time, { energy })");
    for (const [name, value] of Object.entries(sample)) {
      if (typeof value !== "number") throw new TypeError(`History.add: ${name} must be a number, not ${value}`);
      if (Object.hasOwn(values, name)) continue;
      values[name] = times.map(() => NaN);
      extents[name] = new Extent([value]);
    }
    times.push(time);
    // Two samples stay from before the start, so that a line reaches the plot's edge between steps too.
    let expired = 0;
    while (times[expired + 2] <= time - this.seconds) expired++;
    times.splice(0, expired);
    for (const [name, column] of Object.entries(values)) {
      column.push(sample[name] ?? NaN);
      column.splice(0, expired);
      extents[name].update(column.slice(-1));
    }
  }

  /** A quantity's values, or the times, as a frame shows them: the last is `alpha` of the way from the one before. */
  at(name: string | undefined, alpha = 1): number[] {
    const column = name === undefined ? this.times : this.values[name];
    if (!column) {
      if (this.times.length === 0) return [];
      throw new RangeError(
        `The history has no ${JSON.stringify(name)}. It has: ${Object.keys(this.values).join(", ")}`,
      );
    }
    const last = column.length - 1;
    if (alpha === 1 || !Number.isFinite(column[last - 1])) return column;
    return column.with(last, column[last - 1] + alpha * (column[last] - column[last - 1]));
  }

  [stateView]() {
    return { times: this.times, values: this.values };
  }
}
