import type { LoadedScene } from "../../render/load-scene.js";
import { when } from "../../render/recipe/option-values.js";
import { type Options, parseValue } from "../../render/recipe/options.js";
import { resolveSpec } from "../../render/recipe/resolve-spec.js";
import { type Axis, axesOf, items, spread } from "../../render/recipe/variations.js";

/** The most pictures on one sheet. */
export const MOST_CELLS = 256;

/** What a sheet goes over, as typed. */
export interface SheetRequest {
  frame?: string;
  /** How many frames or values to spread over a range. */
  count?: number;
  columns?: number;
}

/** A sheet is a grid of its own, so its pictures are not. */
export const withoutGrid = ({ seeds: _seeds, vary: _vary, ...options }: Options): Options => options;

/** The axes of a sheet, slowest first. Frames are always the last, with a single entry where they do not vary. */
export async function planAxes(scene: LoadedScene, options: Options, request: SheetRequest): Promise<Axis[]> {
  const { frame, count } = request;
  const { seeds, vary = [] } = options;
  const moments =
    frame === undefined ? undefined : items("--frame", frame).map((at) => parseValue("--frame", when, at));
  const varying = vary.length + Number(seeds !== undefined) + Number((moments?.length ?? 0) > 1);
  const axes = axesOf(scene, options, count ?? (varying > 1 ? 4 : 9), MOST_CELLS);
  if (moments) return [...axes, moments.map((at) => ({ when: at }))];

  const { start, frames } = await resolveSpec(scene, withoutGrid(options));
  const numbers = axes.length ? [start + (frames >> 1)] : spread(start, start + frames - 1, count ?? 12, true);
  return [...axes, numbers.map((number) => ({ when: { frame: number } }))];
}
