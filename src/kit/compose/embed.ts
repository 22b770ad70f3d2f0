import type { Blend } from "../../base/blend.js";
import { matchName, unknownName } from "../../base/errors.js";
import type { InputEvent } from "../../sim/input.js";
import { describeParams, type ParamSpecs, type Params, type ParamsOf, resolveParams } from "../../sim/params.js";
import type { Context2D, Scene } from "../../sim/scene.js";
import { currentSimulation, type Simulation } from "../../sim/simulation.js";

/** A scene with any parameters, state and assets. */
// biome-ignore lint/suspicious/noExplicitAny: a scene's functions both take and give these types
export type AnyScene = Scene<any, any, any, any>;

/** A part of a stage, in stage units. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How an embedded scene runs and looks, wherever it is put. */
export interface PlayOptions<Specs extends ParamSpecs = ParamSpecs> {
  preset?: string;
  /** Values over the defaults and the preset. */
  params?: Partial<ParamsOf<Specs>>;
  /** Default: the seed of the scene that holds it. */
  seed?: string | number;
  /**
   * An input script for it, or `shared` for the input that the user gives to the scene that holds it. Without either
   * it plays itself.
   */
  input?: readonly InputEvent[] | "shared";
  /** Leaves out its background and backdrop. */
  transparent?: boolean;
  /**
   * What to do where its shape is not the rectangle's: add bars (`contain`, the default), cut it off (`cover`), or
   * set its parameters `width` and `height` (`reshape`).
   */
  fit?: "contain" | "cover" | "reshape";
  /** The loudness of its sounds, as a factor. Default 1. */
  gain?: number;
}

/** The rectangle is the whole stage by default. */
export interface EmbedOptions<Specs extends ParamSpecs = ParamSpecs> extends PlayOptions<Specs>, Partial<Rectangle> {}

export interface EmbeddedLook {
  /** From 0 to 1. Default 1. */
  opacity?: number;
  blend?: Blend;
}

/** A scene that runs inside another. Keep it in the state. */
export interface Embedded<State = unknown> {
  /** Its own state, to read. */
  readonly state: State;
  /** Moves it on by the length of one step of the scene that holds it. Call this in `step`. */
  step(): void;
  /** Draws it in its rectangle, under the context's transform and `globalAlpha`. Call this in `draw`. */
  draw(ctx: Context2D, look?: EmbeddedLook): void;
}

/** What `embed` asks for, with the defaults filled in. */
export interface Embedding extends Pick<PlayOptions, "input"> {
  scene: Scene;
  rectangle: Rectangle;
  params: Params;
  seed: string;
  transparent: boolean;
  cover: boolean;
  gain: number;
  /** Whether its parameters follow those of the holder, which has the same ones, as a script changes them. */
  sharesParams: boolean;
}

const embedders = new WeakMap<Simulation, (embedding: Embedding) => Embedded>();

/** Gives a simulation the means to hold others. They need the canvas, which the kit does not know. */
export function allowEmbedding(holder: Simulation, start: (embedding: Embedding) => Embedded): void {
  embedders.set(holder, start);
}

/** Refuses a misspelt option, which plain JavaScript would otherwise pass in silence. */
export function checkOptions(of: string, options: object, names: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new TypeError(unknownName(`option of ${of}`, unknown, names));
}

const OPTIONS = ["x", "y", "width", "height", "preset", "params", "seed", "input", "transparent", "fit", "gain"];

/** The values of a scene's parameters under some options. `shape` is the size of its rectangle. */
export function paramsOf(scene: AnyScene, options: PlayOptions, shape?: Pick<Rectangle, "width" | "height">): Params {
  if (typeof scene?.draw !== "function") {
    throw new TypeError('expected a scene, such as one from "motionsim/scenes" or the default export of a scene file');
  }
  const [infos, presets] = [describeParams(scene.params ?? {}), scene.presets ?? {}];
  const { preset, params = {}, fit } = options;
  const presetValues = preset === undefined ? {} : presets[matchName("preset", preset, Object.keys(presets))];
  if (fit !== "reshape" || !shape) return resolveParams(infos, presetValues, params);
  if (!infos.width || !infos.height) throw new TypeError('fit: "reshape" needs the parameters width and height');
  // The rectangle's shape, at the size nearest to its own that the parameters allow.
  const factors = (bound: "min" | "max", absent: number) =>
    (["width", "height"] as const).map((side) => (infos[side][bound] ?? absent) / shape[side]);
  const factor = Math.min(Math.max(1, ...factors("min", 0)), ...factors("max", Infinity));
  const size = { width: Math.round(shape.width * factor), height: Math.round(shape.height * factor) };
  return resolveParams(infos, presetValues, params, size);
}

/** Starts a scene inside the one that calls this, from its `init` or `step`. */
export function embed<Specs extends ParamSpecs, State>(
  // biome-ignore lint/suspicious/noExplicitAny: as for AnyScene
  scene: Scene<Specs, State, any, any>,
  options: EmbedOptions<NoInfer<Specs>> = {},
): Embedded<State> {
  return startEmbedded(scene, options as EmbedOptions, false) as Embedded<State>;
}

export function startEmbedded(scene: AnyScene, options: EmbedOptions, sharesParams: boolean): Embedded {
  checkOptions("embed", options, OPTIONS);
  const holder = currentSimulation();
  const { x = 0, y = 0, width = holder.settings.width - x, height = holder.settings.height - y } = options;
  const { seed = holder.seed, input, transparent = false, gain = 1 } = options;
  if (!(Number.isFinite(x + y + width + height) && width > 0 && height > 0)) {
    throw new RangeError(`an embedded scene needs a rectangle with an area, not ${width} by ${height} at ${x}, ${y}`);
  }
  if (!(gain >= 0 && gain < Infinity)) throw new RangeError(`gain must be a number from 0, not ${gain}`);
  const fit = matchName("fit", options.fit ?? "contain", ["contain", "cover", "reshape"]) as PlayOptions["fit"];
  const rectangle = { x, y, width, height };
  const params = paramsOf(scene, { ...options, fit }, rectangle);
  const start = embedders.get(holder) as (embedding: Embedding) => Embedded;
  const cover = fit !== "contain";
  return start({ scene, rectangle, params, seed: String(seed), input, transparent, cover, gain, sharesParams });
}
