// What the page and the server say to each other. The page holds all that the user chose, and sends it with each request.
import { looseName } from "../../base/errors.js";
import type { Progress } from "../../base/run-context.js";
import type { Placement } from "../../raster/context/stage.js";
import { FRAME_OPTIONS } from "../../render/recipe/option-groups.js";
import type { OptionName } from "../../render/recipe/options.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import type { InputEvent } from "../../sim/input.js";
import type { ParamInfo } from "../../sim/params.js";

/** Seconds. Someone is watching, so an endless loop is reported sooner than in a render. */
export const PREVIEW_TIME_LIMIT = 5;

/** The options that a page may set. */
export const PAGE_OPTIONS = [...FRAME_OPTIONS, "frames", "duration", "hold", "audio"] as const satisfies OptionName[];
export type PageOption = (typeof PAGE_OPTIONS)[number];

/** Those that name a file. A page may only choose among the files that the server offers. */
export const FILE_CHOICES = ["input", "audio"] as const satisfies PageOption[];
export type FileChoice = (typeof FILE_CHOICES)[number];

/** Options as they are typed. The server checks them. */
export type PageOptions = Partial<Record<Exclude<PageOption, "set">, unknown>> & { set?: Record<string, unknown> };

/** What the page calls the options that have a field. Complaints use these names too. */
export const FIELD_LABELS: Partial<Record<PageOption, string>> = {
  seed: "Seed",
  size: "Size",
  duration: "Length",
  motionBlur: "Motion blur",
  transparent: "Transparent",
  input: "Input",
  audio: "Music",
  window: "Window",
  canvas: "Canvas",
  speed: "Speed",
  view: "View",
  fit: "Fit",
  caption: "Caption",
  hold: "Hold",
  vary: "Vary",
  seeds: "Seeds",
};

/** The id of a parameter's field. An option's field has the option's name. */
export const paramField = (name: string): string => `param-${name}`;

/** The scene's own name for a parameter or a preset that was typed, if it has one. */
export const findName = (typed: string, names: string[]): string | undefined =>
  names.includes(typed) ? typed : names.find((name) => looseName(name) === looseName(typed));

/** Why there is no picture. */
export interface Fault {
  message: string;
  /** Whether the scene failed to load, refused the options, or failed while it ran. */
  during: "load" | "options" | "run";
  /** The field whose value was refused, where one alone is to blame. */
  field?: string;
}

export type RenderStatus = { out: string; notices: string[] } & (
  | ({ state: "running" } & Progress)
  | { state: "done"; bytes: number }
  | { state: "failed"; message: string }
  | { state: "cancelled" }
);

/** The answer to `/status`, which each visible tab asks for a few times a second. */
export interface Status {
  /** As a command names it. */
  scene: string;
  /** The flags that the server was started with. */
  options: PageOptions;
  /** The command that starts this server again, at this address. */
  command: string;
  /** Changes when one of the scene's files is saved, and when the server is started again. */
  revision: string;
  render?: RenderStatus;
}

/** What every request about the scene has. */
export interface TabRequest {
  /** Each tab has a simulation of its own. */
  tab: string;
  options: PageOptions;
}

/** What the scene makes of some options, as far as it got before any fault. */
export interface Setup {
  scene?: {
    name: string;
    description: string;
    isPage: boolean;
    params: Record<string, ParamInfo>;
    presets: Record<string, Record<string, unknown>>;
  };
  /** The options in effect: without any parameter or preset that the scene does not have at present. */
  options?: PageOptions;
  /** Of an input script, `spec` has only the events that direct the clip. */
  output?: { spec: FrameSpec; rate: number; stage: { width: number; height: number } };
  fault?: Fault;
}

export const OUTPUT_KINDS = ["video", "gif", "still"] as const;
export type OutputKind = (typeof OUTPUT_KINDS)[number];

/** The answer to `/setup`. */
export interface SetupAnswer extends Setup {
  /** They render what the page shows. `still` lacks only its frame number. */
  commands?: Record<OutputKind, string>;
  files: Record<FileChoice, string[]>;
  /** If the input is a saved play, the options that it was played with. */
  playedWith?: PageOptions;
}

/** The events of a live play from position `from` on. The server has those before it, or else asks for them. */
export interface LiveInputUpdate {
  id: string;
  from: number;
  events: InputEvent[];
}

/** The parts of a state that are unfolded: by path, how many children of each are shown. */
export type Unfolded = Record<string, number>;

/** One line in the view of a state. */
export interface StateRow {
  /** Such as `state.balls[3]`. */
  path: string;
  depth: number;
  name: string;
  text: string;
  /** How many children it has. */
  size: number;
  /** Set on the line that stands for the children of `path` after this many. */
  after?: number;
}

/** The request to `/frame`. */
export interface FrameRequest extends TabRequest {
  frame: number;
  liveInput?: LiveInputUpdate;
  /** Whether the play is still going on, so that it has no end yet. */
  isLive?: boolean;
  /** Asks for the state and its hash, which cost too much for every frame of a large scene. */
  state?: Unfolded;
  /** Asks for sound: all that is heard from this frame on, or only what earlier answers lacked. */
  sound?: "start" | "continue";
}

export interface FrameInfo {
  width: number;
  height: number;
  /** Where the stage lies in this frame: once, or once for each panel. `window` is the panel. */
  placements: Placement[];
  /** What the user should know, though the run goes on. */
  notices: string[];
  state?: { hash: string; tick: number; rows: StateRow[] };
  /** In sample pairs of the soundtrack: where this frame is, and where each piece that comes with it starts. */
  sound?: { now: number; starts: number[]; rate: number };
}

/** A frame's body is its straight RGBA bytes, any pieces of sound as stereo floats, and a `FrameInfo`.
 * This header has the sizes of all but the last. */
export const PARTS_HEADER = "motionsim-parts";

/** The request to `/recordings`. The answer is the `input` that replays it. */
export interface Recording extends TabRequest {
  /** The play's own, so that it is saved only once. */
  id: string;
  events: InputEvent[];
  /** Steps a second. */
  rate: number;
}

/** The request to `/render`. */
export interface RenderRequest extends TabRequest {
  kind: OutputKind;
  /** For a still. */
  frame: number;
  /** A play that has not been saved. */
  events?: InputEvent[];
}

/** The status of an answer that has, in place of a frame, the `Progress` of stepping to it. Asking again goes on. */
export const SEEKING = 202;
/** The status that asks the page to send its request again, with the whole play. */
export const SEND_AGAIN = 409;
/** The status of an answer whose body is a `Fault`. */
export const FAULT = 422;
