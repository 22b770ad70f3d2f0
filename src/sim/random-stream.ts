// This file is also evaluated inside each sandbox, so it imports nothing of Node's.
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { portable } from "./math.js";

/** A seeded random stream. Calling it gives a number in [0, 1). */
export interface Random {
  (): number;
  /** A number in [min, max). */
  range(min: number, max: number): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** True with the given probability. */
  chance(probability: number): boolean;
  /** -1 or 1. */
  sign(): number;
  /** A direction in radians. */
  angle(): number;
  /** A normally distributed number. */
  gaussian(mean?: number, deviation?: number): number;
  /** One of the items. */
  pick<Item>(items: ArrayLike<Item>): Item;
}

/** The source of a stream's bits. */
export interface Generator {
  next(): number;
  getState(): readonly number[];
}

export const restoreGenerator = (state: readonly number[]): Generator => xoroshiro128plusFromState(state);

/** A stream that draws from whichever generator `source` holds at the time. */
export function randomFrom(source: { generator: Generator }): Random {
  const random = () => uniformFloat64(source.generator as Parameters<typeof uniformFloat64>[0]);
  return Object.assign(random, {
    range: (min: number, max: number) => min + random() * (max - min),
    int: (min: number, max: number) => min + Math.floor(random() * (max - min + 1)),
    chance: (probability: number) => random() < probability,
    sign: () => (random() < 0.5 ? -1 : 1),
    angle: () => random() * 2 * Math.PI,
    // Box-Muller.
    gaussian: (mean = 0, deviation = 1) =>
      mean + deviation * Math.sqrt(-2 * portable.log(1 - random())) * portable.cos(2 * Math.PI * random()),
    pick: <Item>(items: ArrayLike<Item>) => items[Math.floor(random() * items.length)],
  });
}
