import type { Encoding } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";
import type { View } from "../../scene/painter.js";
import type { Conditions } from "../../sim/simulation.js";
import type { Timing } from "../../sim/timeline.js";

export const RECIPE_VERSION = 1;

/** Everything that decides the pixels of an output. */
export interface FrameSpec extends Conditions, View, Timing {
  /** `name` is a built-in name or a file name without its folder; `hash` is the content hash. */
  scene: { name: string; builtin: boolean; hash: string };
}

/** Everything that decides an output. It is plain JSON, with nothing in it of the machine or the user. */
export interface Recipe extends FrameSpec {
  version: typeof RECIPE_VERSION;
  encoding: Encoding;
}

export function specOf({ version: _version, encoding: _encoding, ...spec }: Recipe): FrameSpec {
  return spec;
}

/** Whether an output carries what its scene cues. Sound that ran backward would be noise, so a ping-pong has none. */
export const hasSound = ({ encoding, loop }: Recipe): boolean =>
  !!FORMATS[encoding.format].sound && !encoding.mute && loop?.kind !== "pingpong";
