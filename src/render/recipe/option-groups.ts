import type { OptionName } from "./options.js";

/** Which options go together. The command line, the library, the project file and the preview all choose from these. */
const GROUPS = {
  simulation: ["seed", "set", "preset", "input", "window", "canvas"],
  /** When each frame is, which frames there are, and the order that they are shown in. */
  clock: ["fps", "speed"],
  range: ["frames", "duration", "start"],
  order: ["loop", "hold"],
  sizing: ["size", "scale"],
  picture: ["view", "fit", "caption", "transparent", "motionBlur", "shutter"],
  grid: ["vary", "seeds"],
  file: ["out", "format", "quality", "maxSize", "mute", "audio", "fields", "plays"],
  gif: ["colors", "dither", "lossy", "matte"],
  work: ["jobs", "timeLimit"],
} as const satisfies Record<string, OptionName[]>;

type Group = keyof typeof GROUPS;
export type GroupOrOption = Group | OptionName;

/** The options of some groups, and some single ones, in that order. */
export const optionsIn = <Name extends GroupOrOption>(...names: Name[]) =>
  names.flatMap((name): readonly OptionName[] => GROUPS[name as Group] ?? [name]) as (Name extends Group
    ? (typeof GROUPS)[Name][number]
    : Name)[];

/** All that decides one frame's pixels. */
export const FRAME_OPTIONS = optionsIn("simulation", "clock", "sizing", "picture", "grid");
