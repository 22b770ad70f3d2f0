import type { Encoding } from "../../encode/encoding.js";
import type { View } from "../../scene/painter.js";
import type { Conditions } from "../../sim/simulation.js";
import type { Fps } from "../../sim/timeline.js";

export const RECIPE_VERSION = 1;

export type Loop =
  /** The frames span whole periods of the scene: each is `stride` frames on from the last, which is close to 1. */
  | { kind: "period"; stride: number }
  /** The first `overlap` frames fade in from those that would follow the last. */
  | { kind: "fade"; overlap: number }
  | { kind: "pingpong" };

/** Everything that decides the pixels of an output. */
export interface FrameSpec extends Conditions, View {
  /** `name` is a built-in name or a file name without its folder; `hash` is the content hash. */
  scene: { name: string; builtin: boolean; hash: string };
  fps: Fps;
  start: number;
  frames: number;
  /** `shutter` is in degrees, of 360 to a frame. */
  blur: { samples: number; shutter: number } | null;
  loop: Loop | null;
}

/** Everything that decides an output. It is plain JSON, with nothing in it of the machine or the user. */
export interface Recipe extends FrameSpec {
  version: typeof RECIPE_VERSION;
  encoding: Encoding;
}

export function specOf({ version: _version, encoding: _encoding, ...spec }: Recipe): FrameSpec {
  return spec;
}
