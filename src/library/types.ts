import type { Progress } from "../base/run-context.js";
import type { FormatName, Quality } from "../encode/encoding.js";

export type { Frame } from "../render/frames/frame.js";

import type { InputEvent } from "../sim/input.js";
import type { ParamSpecs, ParamsOf } from "../sim/params.js";
import type { Scene } from "../sim/scene.js";
import type { stateView } from "../sim/state/view.js";

/** A built-in scene's name, the path of a scene file from the working directory, or its `file:` URL. */
export type SceneName = string | URL;

/** The parameter values of a scene's type. */
export type SceneParams<S> = S extends { params?: infer Specs extends ParamSpecs } ? ParamsOf<Specs> : never;

/** The state of a scene's type. */
export type SceneState<S> = S extends { init?(context: never): infer State } ? Awaited<State> : undefined;

/** A value as it leaves the scene's thread: data without methods. A kit object becomes its `stateView`. */
export type Plain<Value> = Value extends (...args: never[]) => unknown
  ? "[function]"
  : Value extends { [stateView](): infer View }
    ? Plain<View>
    : Value extends ArrayBufferView
      ? Value
      : Value extends ReadonlyMap<infer Key, infer Item>
        ? [Plain<Key>, Plain<Item>][]
        : Value extends ReadonlySet<infer Item>
          ? Plain<Item>[]
          : Value extends readonly unknown[]
            ? { [Index in keyof Value]: Plain<Value[Index]> }
            : Value extends object
              ? {
                  [Key in keyof Value as Value[Key] extends (...args: never[]) => unknown ? never : Key]: Plain<
                    Value[Key]
                  >;
                }
              : Value;

/** What every call takes: what decides the simulation, and how the work is watched. */
export interface CommonOptions<S = Scene> {
  /** A number or a word. Default 1. */
  seed?: number | string;
  /** Parameter values, over the preset's and the scene's defaults. */
  set?: Partial<SceneParams<S>>;
  /** One of the scene's named sets of parameters. */
  preset?: string;
  /** An input script: its events, or the path of a YAML or JSON file. */
  input?: string | readonly InputEvent[];
  /** Frames a second, such as 60, 29.97 or "30000/1001". Default: the scene's rate. */
  fps?: number | string;
  /** Simulated seconds in a second of output. Default 1. */
  speed?: number;
  /** A page's window. Default "1280x720". */
  window?: string;
  /** A CSS selector for the canvas of a page. Default: its largest. */
  canvas?: string;
  /** "1280x720" fits and centres the stage; "720p", "1080p" and "4k" keep its shape. */
  size?: string;
  /** Pixels to a stage unit. Default 1. */
  scale?: number;
  /** Workers that draw at once in `render`. Default: one for each core. The other calls use one. */
  jobs?: number;
  /** The longest that one step or draw may take: seconds, or text such as "2m". Default 30. */
  timeLimit?: number | string;
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Hears how many frames are done. */
  onProgress?(progress: Progress): void;
  /** Hears what the command line would print as a note. */
  onNotice?(message: string): void;
}

/** Which frames to make. */
export interface RangeOptions {
  /** How many frames. */
  frames?: number;
  /** How long: seconds, or text such as "1500ms". Default: the scene's own length. */
  duration?: number | string;
  /** The first frame, or a time such as "2s". Default 0. */
  start?: number | string;
}

/** How frames are drawn. */
export interface PictureOptions {
  /** The part of the stage to show. */
  view?: readonly [x: number, y: number, width: number, height: number];
  /** Where the output's shape is not the stage's, "contain" adds bars and "cover" fills it. Default "contain". */
  fit?: "contain" | "cover";
  /** Text at the foot of the picture. */
  caption?: string;
  /** A labelled grid over the values of one or two parameters: { gravity: [0.2, 0.5, 1] } or "gravity=0..1". */
  vary?: string | readonly string[] | Readonly<Record<string, string | readonly unknown[]>>;
  /** A labelled grid over seeds: a list, a range such as "5..12", or a number N for 1 to N. */
  seeds?: number | string | readonly (number | string)[];
  /** Leaves out the background and the backdrop. */
  transparent?: boolean;
  /** How many sub-frames are averaged into each frame. */
  motionBlur?: number;
  /** The part of a frame that motion blur spans, in degrees out of 360. Default 180. */
  shutter?: number;
}

/** The options of `frames`. */
export interface FramesOptions<S = Scene> extends CommonOptions<S>, RangeOptions, PictureOptions {
  /** Makes the end run into the start. */
  loop?: boolean | "auto" | "fade" | "pingpong";
  /** How long the last frame stays: seconds, or text such as "2s". */
  hold?: number | string;
}

/** The options of `render`. */
export interface RenderOptions<S = Scene> extends FramesOptions<S> {
  /** The file to write. Its extension picks the format, and a trailing / means PNG frames. Default: in out/. */
  out?: string;
  /** The format, where `out` does not say. */
  format?: FormatName;
  /** Default "standard". */
  quality?: Quality;
  /** Lowers quality, then rate, then size until the file fits: bytes, or text such as "2MB". */
  maxSize?: number | string;
  /** Leaves out the scene's sounds. */
  mute?: boolean;
  /** A sound file to put under them. */
  audio?: string;
  /** CSV: the paths in the state that become columns, such as "balls[0].x". Default: all. */
  fields?: string | readonly string[];
  /** Times that it plays. By default an animated image plays for ever, and a video once. */
  plays?: number;
  /** GIF: the most colours in a frame. Default 256. */
  colors?: number;
  /** GIF: dithers, for smoother gradients from few colours. */
  dither?: boolean;
  /** GIF: from 0 to 100, how far pixels may stray to compress better. */
  lossy?: number;
  /** GIF: the CSS colour that transparent edges are blended with. */
  matte?: string;
}

/** The options of `still`. */
export interface StillOptions<S = Scene> extends CommonOptions<S>, PictureOptions {
  /** A frame, or a time such as "2s". Default 0. */
  frame?: number | string;
  /** A PNG, SVG or PDF file to write. Without it, nothing is written. */
  out?: string;
}

/** The options of `simulate`. */
export interface SimulateOptions<S = Scene> extends CommonOptions<S>, RangeOptions {
  /** Gets every frame's state in turn. A promise that it returns is waited for. */
  onFrame?(snapshot: Snapshot<S>): unknown;
}

/** A simulation at one frame. */
export interface Snapshot<S = Scene> {
  frame: number;
  /** Steps taken since frame 0. */
  tick: number;
  /** The state hash, as `motionsim trace` prints it. */
  hash: string;
  /** A copy of the state. */
  state: Plain<SceneState<S>>;
  /** A copy of what the scene's `observe` returns; without one, the same as `state`. */
  observed: unknown;
  /** Every parameter's value. */
  params: SceneParams<S>;
}
