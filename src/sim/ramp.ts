import { easeCubicIn, easeCubicInOut, easeCubicOut, easeLinear } from "d3-ease";
import type { Change, Ease, InputEvent } from "./input.js";
import type { ParamInfo, Params, ParamValue } from "./params.js";

/** Polynomials only, so that they give the same bits everywhere. */
export const EASES: Record<Ease, (progress: number) => number> = {
  linear: easeLinear,
  in: easeCubicIn,
  out: easeCubicOut,
  "in-out": easeCubicInOut,
};

/** Seconds. A change at 0.1 s is due at the third step of 1/30 s, though the two differ in their last bits. */
const ROUNDING = 1e-9;

export const mixNumbers = (from: number, to: number, weight: number): number => from + (to - from) * weight;

export const mixLists = <List extends readonly number[]>(from: List, to: List, weight: number): List =>
  to.map((end, i) => mixNumbers(from[i] ?? end, end, weight)) as unknown as List;

/** The last of some items in time order that has begun by `seconds`. */
export function lastBegun<Item extends { at: number }>(items: readonly Item[], seconds: number): Item | undefined {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].at <= seconds + ROUNDING) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

/** A value that a script changes over the simulation's time. Each change sets out from where the last has got to. */
export class Ramp<Value> {
  readonly #first: Value;
  readonly #mix: (from: Value, to: Value, weight: number) => Value;
  readonly #changes: (Change & { from: Value; to: Value })[] = [];

  /** `changes` are in time order. */
  constructor(
    first: Value,
    changes: (Change & { to: Value })[],
    mix: (from: Value, to: Value, weight: number) => Value,
  ) {
    this.#first = first;
    this.#mix = mix;
    for (const change of changes) this.#changes.push({ ...change, from: this.at(change.at) });
  }

  at(seconds: number): Value {
    const change = lastBegun(this.#changes, seconds);
    if (!change) return this.#first;
    const { at, over = 0, ease = "linear", from, to } = change;
    return seconds + ROUNDING >= at + over ? to : this.#mix(from, to, EASES[ease](Math.max(0, seconds - at) / over));
  }
}

/** The parameters at any time, under a script's `set` events. Undefined where it has none. */
export function paramsOverTime(
  first: Params,
  events: readonly InputEvent[] | null,
  infos: Record<string, ParamInfo>,
): ((seconds: number) => Params) | undefined {
  const sets = (events ?? []).filter((event) => "set" in event);
  const ramps = [...new Set(sets.flatMap(({ set }) => Object.keys(set)))].map((name) => {
    const changes = sets.flatMap((event) => (name in event.set ? [{ ...event, to: event.set[name] }] : []));
    const rounded = (value: number) => (infos[name]?.integer ? Math.round(value) : value);
    const mix = (from: ParamValue, to: ParamValue, weight: number): ParamValue =>
      typeof to === "number"
        ? rounded(mixNumbers(from as number, to, weight))
        : mixLists(from as number[], to as number[], weight).map(rounded);
    return [name, new Ramp(first[name], changes, mix)] as const;
  });
  if (!ramps.length) return undefined;
  return (seconds) =>
    Object.freeze({ ...first, ...Object.fromEntries(ramps.map(([name, ramp]) => [name, ramp.at(seconds)])) });
}
