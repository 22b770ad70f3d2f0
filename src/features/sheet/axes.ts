import { matchName, UsageError } from "../../base/errors.js";
import type { LoadedScene } from "../../render/load-scene.js";
import { OPTIONS, type Options, parseValue, type When, when } from "../../render/recipe/options.js";
import { resolveSpec } from "../../render/recipe/resolve-spec.js";
import { type ParamInfo, toNumber } from "../../sim/params.js";

/** The most pictures on one sheet. */
export const MOST_CELLS = 256;

/** What a sheet goes over, as typed. */
export interface SheetRequest {
  frame?: string;
  seeds?: string;
  vary?: string[];
  /** How many frames or values to spread over a range. */
  count?: number;
  columns?: number;
}

/** What one picture differs in. */
export interface Variation {
  when?: When;
  seed?: string;
  set?: Record<string, unknown>;
}

/** One thing that a sheet goes over. */
export type Axis = Variation[];

/** Items between commas, apart from commas in brackets, as in rgb(1, 2, 3) or a list parameter's [1, 2]. */
function items(flag: string, list: string): string[] {
  const found = (list.match(/(?:\([^)]*\)|\[[^\]]*\]|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
  if (!found.length) throw new UsageError(`${flag} needs at least one value.`);
  return found;
}

export function limitCells(count: number): number {
  if (count > MOST_CELLS)
    throw new UsageError(`The sheet would have ${count} pictures, over the limit of ${MOST_CELLS}.`);
  return count;
}

/** Up to `count` different numbers at even steps, with both ends. Those between are rounded to be easy to type. */
export function spread(from: number, to: number, count: number, whole = false): number[] {
  if (count === 1 || from === to) return [from];
  const step = (to - from) / (count - 1);
  const decimals = whole ? 0 : Math.min(100, Math.max(0, 2 - Math.floor(Math.log10(Math.abs(step)))));
  const between = Array.from({ length: count - 2 }, (_, i) => +(from + (i + 1) * step).toFixed(decimals) + 0);
  return [...new Set([from, ...between, to])];
}

function seedAxis(list: string): Axis {
  const seeds = items("--seeds", /^\s*\d+\s*$/.test(list) ? `1..${list}` : list).flatMap((item) => {
    const [from, to] = (/^(\d+)\s*\.\.\s*(\d+)$/.exec(item) ?? []).slice(1).map(BigInt);
    if (from === undefined) return [item];
    if (to < from) throw new UsageError(`--seeds ${list} names no seed.`);
    return Array.from({ length: limitCells(Number(to - from) + 1) }, (_, i) => String(from + BigInt(i)));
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

/** The axes of a sheet, slowest first. Frames are always the last, with a single entry where they do not vary. */
export async function planAxes(scene: LoadedScene, options: Options, request: SheetRequest): Promise<Axis[]> {
  const { frame, seeds, vary = [], count } = request;
  if (seeds !== undefined && options.seed !== undefined) throw new UsageError("Give --seed or --seeds, not both.");
  const moments =
    frame === undefined ? undefined : items("--frame", frame).map((at) => parseValue("--frame", when, at));
  const varying = vary.length + Number(seeds !== undefined) + Number((moments?.length ?? 0) > 1);
  if (varying > 2) throw new UsageError("A sheet has rows and columns, so it can go over two things at most.");

  const axes = vary.map((typed) => parameterAxis(scene, typed, count ?? (varying > 1 ? 4 : 9)));
  const [first, second] = axes.map(([{ set = {} }]) => Object.keys(set)[0]);
  if (second !== undefined && first === second) throw new UsageError(`--vary names "${first}" twice.`);
  if (seeds !== undefined) axes.unshift(seedAxis(seeds));
  if (moments) return [...axes, moments.map((at) => ({ when: at }))];

  const { start, frames } = await resolveSpec(scene, options);
  const numbers = axes.length ? [start + (frames >> 1)] : spread(start, start + frames - 1, count ?? 12, true);
  return [...axes, numbers.map((number) => ({ when: { frame: number } }))];
}
