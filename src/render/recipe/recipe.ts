import type { Encoding } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";
import type { View } from "../../scene/painter.js";
import type { Conditions } from "../../sim/simulation.js";
import type { Timing } from "../../sim/timeline.js";

export const RECIPE_VERSION = 2;
/** Version 1 is version 2 without the fields that are optional. */
export const RECIPE_VERSIONS = [1, RECIPE_VERSION] as const;

/** Everything that decides the pixels of an output. */
export interface FrameSpec extends Conditions, View, Omit<Timing, "input" | "view"> {
  /** `name` is a built-in name or a file name without its folder; `hash` is the content hash. */
  scene: { name: string; builtin: boolean; hash: string };
}

/** Everything that decides an output. It is plain JSON, with nothing in it of the machine or the user. */
export interface Recipe extends FrameSpec {
  version: (typeof RECIPE_VERSIONS)[number];
  encoding: Encoding;
}

export function specOf({ version: _version, encoding: _encoding, ...spec }: Recipe): FrameSpec {
  return spec;
}

/** Whether an output carries what its scene cues. Sound that ran backward would be noise, so a ping-pong has none. */
export const hasSound = ({ encoding, loop }: Recipe): boolean =>
  !!FORMATS[encoding.format].sound && !encoding.mute && loop?.kind !== "pingpong";

/** How often a video or a sound file holds its frames. An animated image holds them once, with a count. */
export const copiesOf = ({ encoding }: Recipe): number => (FORMATS[encoding.format].sound && encoding.plays) || 1;

/** Frames that an output lasts. */
export const lengthOf = (recipe: Recipe): number => (recipe.frames + (recipe.hold ?? 0)) * copiesOf(recipe);

/** Whether an output is written in one piece, from the state or the drawing calls, with no frames of pixels. */
export const isWholeFile = ({ encoding }: Recipe): boolean =>
  ["state", "vectors"].includes(FORMATS[encoding.format].holds ?? "");
