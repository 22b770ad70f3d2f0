/// <reference lib="dom" preserve="true" />
import type { InputEvent, Keys, Pointer } from "./input.js";
import type { ParamSpecs, Params, ParamsOf } from "./params.js";
import type { Random } from "./random.js";

/** A bitmap that knows its size in stage units: an image asset, or the result of `paint`. */
export interface Picture {
  /** Stage units. */
  readonly width: number;
  readonly height: number;
  /** The bitmap behind it. */
  readonly pixels: Pixels;
}

/** A bitmap, row by row. Each pixel is 0xAABBGGRR with its colour premultiplied by its alpha. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Int32Array;
}

/** A standard Canvas 2D context in stage units, which also draws a `Picture`. */
export type Context2D = CanvasRenderingContext2D & {
  drawImage(picture: Picture, ...placement: number[]): void;
  createPattern(picture: Picture, repetition: string | null): CanvasPattern | null;
};

/** A synthesized sound. Make it once, outside `step`, so that its samples are computed once. */
export interface Sound {
  readonly seconds: number;
  /** Fills `samples`, which are mono and from -1 to 1. */
  synthesize(samples: Float32Array, sampleRate: number, random: Random): void;
}

export interface CueOptions {
  /** Loudness as a factor. Default 1. */
  gain?: number;
  /** From -1 (left) to 1 (right). Default 0. */
  pan?: number;
  /** Playback speed; 2 is an octave up. Default 1. */
  pitch?: number;
}

/** A sound placed by a step. */
export interface Cue extends Required<CueOptions> {
  /** A synthesized sound, or the name of a sound asset. */
  sound: Sound | string;
  tick: number;
}

/** A scene's `assets`: names for paths relative to the scene file. */
export type AssetPaths = Readonly<Record<string, string>>;

/** Images load as pictures, fonts as the family name to put in `ctx.font`, and sounds as the name to `cue`. */
export type AssetsOf<Paths extends AssetPaths> = {
  readonly [Name in keyof Paths]: Paths[Name] extends `${string}.${"png" | "jpg" | "jpeg" | "webp" | "gif" | "svg"}`
    ? Picture
    : string extends Paths[Name]
      ? Picture | string
      : string;
};

/** What `init` gets, and every other function of a scene too. */
export interface InitContext<P = Params> {
  readonly params: P;
  /** The stage, in stage units. */
  readonly width: number;
  readonly height: number;
  /** Steps a second. */
  readonly rate: number;
  readonly random: Random;
}

export interface StepContext<P = Params> extends InitContext<P> {
  /** Steps taken since frame 0: the first step has tick 0, and those of a warm-up are negative. */
  readonly tick: number;
  /** `tick` in seconds. */
  readonly time: number;
  /** Seconds a step. */
  readonly dt: number;
  readonly pointer: Pointer;
  readonly keys: Keys;
  /** Whether the user gave input. An autopilot stands aside when this is true. */
  readonly hasInput: boolean;
  /** Places a sound at this step's time. */
  cue(sound: Sound | string, options?: CueOptions): void;
}

export interface PrepareContext<P = Params, Assets = AssetsOf<AssetPaths>> extends InitContext<P> {
  /** Output pixels to a stage unit. */
  readonly scale: number;
  readonly assets: Assets;
  /** Draws a transparent picture of the given size in stage units, at the output's resolution. */
  paint(width: number, height: number, draw: (ctx: Context2D) => void): Picture;
}

export interface DrawContext<P = Params, Assets = AssetsOf<AssetPaths>, Prepared = unknown> extends InitContext<P> {
  /** The time that this frame shows, in seconds. */
  readonly time: number;
  /** The weight, in (0, 1], of the current state against the one a step before. */
  readonly alpha: number;
  /** Already interpolated by `alpha`. */
  readonly pointer: Pointer;
  readonly hasInput: boolean;
  /** Output pixels to a stage unit. */
  readonly scale: number;
  readonly assets: Assets;
  /** What `prepare` returned. */
  readonly prepared: Prepared;
}

/** A setting that is a value, or depends on the parameters. */
export type Setting<Value, P> = Value | ((params: P) => Value);

/** A simulation and how to draw it. Only `draw` is required. */
export interface Scene<
  Specs extends ParamSpecs = ParamSpecs,
  State = unknown,
  Paths extends AssetPaths = AssetPaths,
  Prepared = unknown,
> {
  /** One line for `motionsim list`. */
  description?: string;
  params?: Specs;
  /** Named sets of parameter values, for `--preset`. */
  presets?: Record<string, Partial<ParamsOf<NoInfer<Specs>>>>;
  /** Images, fonts and sounds, by paths relative to the scene file. */
  assets?: Paths;
  /** The stage, in stage units. Default 640 by 360. */
  size?: Setting<readonly [width: number, height: number], ParamsOf<Specs>>;
  /** Steps a second. Default 30. */
  rate?: Setting<number, ParamsOf<Specs>>;
  /** Seconds to render when no length is asked for. Default 10. */
  duration?: Setting<number, ParamsOf<Specs>>;
  /** A CSS colour. Default black. */
  background?: Setting<string, ParamsOf<Specs>>;
  /** Seconds stepped before frame 0. */
  warmup?: Setting<number, ParamsOf<Specs>>;
  /** Seconds after which the picture repeats exactly; `--loop` uses it. */
  period?: Setting<number | undefined, ParamsOf<Specs>>;
  /** Seconds over which what `draw` draws fades out of the following frames. */
  trails?: Setting<number, ParamsOf<Specs>>;
  /** Whether the canvas is kept: `draw` then runs after every step, over what it drew before, and may change anything. */
  persist?: Setting<boolean, ParamsOf<Specs>>;
  /** The input script that plays when the user gives none. */
  input?: Setting<readonly InputEvent[], ParamsOf<Specs>>;
  /** Seconds after which `input` starts again. By default it plays once. */
  inputPeriod?: Setting<number | undefined, ParamsOf<Specs>>;
  /** Returns the first state. */
  init?(context: InitContext<ParamsOf<Specs>>): State | Promise<State>;
  /** Changes the state by one step. */
  step?(state: State, context: StepContext<ParamsOf<Specs>>): void;
  /** The data that is hashed and traced, where that is not the whole state. */
  observe?(state: State): unknown;
  /** Builds drawing resources, once for an output scale. They reach `draw` as `prepared`, and are not state. */
  prepare?(context: PrepareContext<ParamsOf<Specs>, AssetsOf<Paths>>): Prepared | Promise<Prepared>;
  /** Draws scenery that never moves over the background, once. `--transparent` leaves it out. */
  backdrop?(ctx: Context2D, context: PrepareContext<ParamsOf<Specs>, AssetsOf<Paths>>): void;
  /** Draws the state, and must not change it. */
  draw(ctx: Context2D, state: State, context: DrawContext<ParamsOf<Specs>, AssetsOf<Paths>, Prepared>): void;
}

/** Returns the scene as it is. Its only work is to infer the types of parameters, state and assets. */
export function defineScene<
  const Specs extends ParamSpecs = Record<never, never>,
  State = undefined,
  const Paths extends AssetPaths = Record<never, never>,
  Prepared = undefined,
>(scene: Scene<Specs, State, Paths, Prepared>): Scene<Specs, State, Paths, Prepared> {
  return scene;
}
