import { matchName, UsageError } from "../../base/errors.js";
import { type ParamInfo, type Params, toNumber } from "../../sim/params.js";
import type { LoadedScene } from "../load-scene.js";
import type { When } from "./option-values.js";
import { OPTIONS, type Options, parseValue } from "./options.js";

/** What one picture differs in. */
export interface Variation {
  when?: When;
  seed?: string;
  set?: Record<string, unknown>;
}

/** One thing that a grid goes over. */
export type Axis = Variation[];

/** Items between commas, apart from commas in brackets, as in rgb(1, 2, 3) or a list parameter's [1, 2]. */
export function items(flag: string, list: string): string[] {
  const found = (list.match(/(?:\([^)]*\)|\[[^\]]*\]|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
  if (!found.length) throw new UsageError(`${flag} needs at least one value.`);
  return found;
}

/** Up to `count` different numbers at even steps, with both ends. Those between are rounded to be easy to type. */
export function spread(from: number, to: number, count: number, whole = false): number[] {
  if (count === 1 || from === to) return [from];
  const step = (to - from) / (count - 1);
  const decimals = whole ? 0 : Math.min(100, Math.max(0, 2 - Math.floor(Math.log10(Math.abs(step)))));
  const between = Array.from({ length: count - 2 }, (_, i) => +(from + (i + 1) * step).toFixed(decimals) + 0);
  return [...new Set([from, ...between, to])];
}

function seedAxis(list: string, limit: number): Axis {
  const seeds = items("--seeds", /^\s*\d+\s*$/.test(list) ? `1..${list}` : list).flatMap((item) => {
    const [from, to] = (/^(\d+)\s*\.\.\s*(\d+)$/.exec(item) ?? []).slice(1).map(BigInt);
    if (from === undefined) return [item];
    if (to < from) throw new UsageError(`--seeds ${list} names no seed.`);
    return Array.from({ length: checkCount(Number(to - from) + 1, limit) }, (_, i) => String(from + BigInt(i)));
  });
  return seeds.map((seed) => ({ seed: parseValue("--seeds", OPTIONS.seed.schema, seed) }));
}

function valuesOf(name: string, info: ParamInfo, list: string | undefined, count: number): readonly unknown[] {
  const isNumber = typeof info.default === "number";
  if (list !== undefined) {
    const ends = list.split("..").map(toNumber);
    const isRange = isNumber && ends.length === 2 && ends.every(Number.isFinite);
    return isRange ? spread(ends[0], ends[1], count, info.integer) : items("--vary", list);
  }
  if (info.choices) return info.choices;
  if (typeof info.default === "boolean") return [false, true];
  if (isNumber && info.min !== undefined && info.max !== undefined)
    return spread(info.min, info.max, count, info.integer);
  throw new UsageError(
    `"${name}" has no range of its own. Give its values: --vary ${name}=${isNumber ? "0..1" : "a,b,c"}`,
  );
}

function parameterAxis({ params }: LoadedScene, typed: string, count: number): Axis {
  const [typedName, list] = typed.split(/=(.*)/s);
  const name = matchName("parameter", typedName, Object.keys(params));
  return valuesOf(name, params[name], list, count).map((value) => ({ set: { [name]: value } }));
}

function checkCount(count: number, limit: number): number {
  if (count > limit) throw new UsageError(`The grid would have ${count} pictures, over the limit of ${limit}.`);
  return count;
}

/** The axes that `seeds` and `vary` ask for. A range gives `count` values. `limit` is the most pictures. */
export function axesOf(scene: LoadedScene, { seeds, vary = [] }: Options, count: number, limit: number): Axis[] {
  const axes = vary.map((typed) => parameterAxis(scene, typed, count));
  const [first, second] = axes.map(([{ set = {} }]) => Object.keys(set)[0]);
  if (second !== undefined && first === second) throw new UsageError(`--vary names "${first}" twice.`);
  return seeds === undefined ? axes : [seedAxis(seeds, limit), ...axes];
}

/** Every way to take one entry from each axis, row by row. */
export function combine(axes: Axis[], limit: number): Variation[] {
  if (axes.filter(({ length }) => length > 1).length > 2) {
    throw new UsageError("A grid has rows and columns, so it can go over two things at most.");
  }
  checkCount(
    axes.reduce((product, axis) => product * axis.length, 1),
    limit,
  );
  return axes.reduce(
    (cells, axis) => cells.flatMap((a) => axis.map((b) => ({ ...a, ...b, set: { ...a.set, ...b.set } }))),
    [{}],
  );
}

/** What sets one picture apart, as in "seed 2" and "gravity = 0.5". `params` are its checked values. */
export const describeVariation = ({ seed, set = {} }: Variation, params: Params): string[] => [
  ...(seed === undefined ? [] : [`seed ${seed}`]),
  ...Object.keys(set).map((name) => `${name} = ${params[name]}`),
];
