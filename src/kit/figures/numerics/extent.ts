export type Range = readonly [low: number, high: number];

/** An axis takes this many updates to grow to a new range. */
export const UPDATES_TO_GROW = 12;

/** The least and greatest finite values. With none, `low` is above `high`. */
export function rangeOf(values: ArrayLike<number>, [least, greatest]: Range = [Infinity, -Infinity]): Range {
  let [low, high] = [least, greatest];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < low && Number.isFinite(value)) low = value;
    if (value > high && Number.isFinite(value)) high = value;
  }
  return [low, high];
}

/**
 * The range of all the values that a quantity has had. It only widens, and it is kept in the state, which is how an
 * axis can hold still although frames are drawn in any order.
 */
export class Extent {
  /** The range after each of the last updates, oldest first, for an axis to glide through. */
  readonly recent: Range[];

  constructor(values: ArrayLike<number> = []) {
    this.recent = new Array(UPDATES_TO_GROW).fill(rangeOf(values));
  }

  update(values: ArrayLike<number>): void {
    this.recent.push(rangeOf(values, this.recent[UPDATES_TO_GROW - 1]));
    this.recent.shift();
  }
}
