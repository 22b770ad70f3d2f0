// What the page and the server say to each other. The page holds all that the user chose, and sends it with each request.
import type { Placement } from "../../raster/context/stage.js";
import type { GivenOptions, OptionName } from "../../render/recipe/options.js";
import type { InputEvent } from "../../sim/input.js";
import type { ParamInfo } from "../../sim/params.js";
import type { Fps } from "../../sim/timeline.js";

/** The options that a page may set. None of them names a file. */
export const PAGE_OPTIONS = [
  "preset",
  "set",
  "seed",
  "size",
  "scale",
  "fps",
  "frames",
  "duration",
  "transparent",
  "motionBlur",
  "shutter",
] as const satisfies OptionName[];

export type PageOptions = Pick<GivenOptions, Exclude<(typeof PAGE_OPTIONS)[number], "set">> & {
  set?: Record<string, unknown>;
};

/** What the page is showing. */
export interface Choice {
  options: PageOptions;
  /** The name of an input script that the server was started with, or has saved. */
  script?: string;
}

/** Why there is no picture. */
export interface Fault {
  message: string;
  /** Whether the scene failed to load, refused the options, or failed while it ran. */
  during: "load" | "options" | "run";
}

/** The answer to `/setup`, as far as it got before any fault. */
export interface Setup {
  scene?: {
    name: string;
    description: string;
    params: Record<string, ParamInfo>;
    presets: Record<string, Record<string, unknown>>;
  };
  spec?: { width: number; height: number; fps: Fps; frames: number; rate: number; stage: Placement };
  fault?: Fault;
}

/** Commands that render what the page shows. `still` lacks only its frame number. */
export type Commands = Record<"video" | "gif" | "still", string>;

/** The events of a live play from position `from` on. The server has those before it, or else asks for them. */
export interface LiveInputUpdate {
  id: string;
  from: number;
  events: InputEvent[];
}

/** The request to `/frame`. */
export interface FrameRequest extends Choice {
  frame: number;
  liveInput?: LiveInputUpdate;
  /** Asks for the state hash, which costs too much to compute for every frame of a large scene. */
  hash?: boolean;
}

/** The request to `/recordings`. The answer is the `Choice` that replays it. */
export interface Recording extends Choice {
  events: InputEvent[];
  /** Steps a second. */
  rate: number;
}

/** A frame's body is its straight RGBA bytes, and this header has its state hash. */
export const HASH_HEADER = "motionsim-state-hash";

/** The status that asks the page to send its request again, with the whole take. */
export const SEND_AGAIN = 409;
/** The status of an answer whose body is a `Fault`. */
export const FAULT = 422;
