import * as v from "valibot";
import { looseName, UsageError, unknownName } from "../../base/errors.js";
import { DEFAULT_TIME_LIMIT, LIMITS } from "../../base/limits.js";
import { type Locate, locating } from "../../base/locate.js";
import { FORMAT_NAMES, QUALITIES } from "../../encode/encoding.js";
import { FORMATS, formatOf } from "../../encode/formats.js";
import type { InputEvent } from "../../sim/input.js";
import { CAPTION, SPEED, toCaption, toSeconds, toSpeed } from "../../sim/input-script.js";
import {
  bytes,
  choice,
  commaList,
  converted,
  flag,
  fps,
  loop,
  mapping,
  number,
  rectangle,
  scalar,
  seconds,
  seed,
  size,
  text,
  vary,
  type When,
  when,
  wholeNumber,
  windowSize,
  within,
} from "./option-values.js";

const describe = <Schema extends v.GenericSchema>(value: string, help: string, schema: Schema) => ({
  value,
  help,
  schema,
});

/** Every option of a render, under its library name. Flags and project file keys are these names in kebab case. */
export const OPTIONS = {
  out: describe("<path>", "file to write: its extension picks the format, and a trailing / means PNG frames", text),
  format: describe("<name>", FORMAT_NAMES.join(", "), choice(FORMAT_NAMES)),
  frames: describe("<count>", "how many frames", wholeNumber(1, LIMITS.frames)),
  duration: describe("<time>", "how long, such as 4s (default: the scene's own length)", seconds),
  start: describe("<when>", "first frame, or a time such as 2s", when),
  fps: describe("<rate>", "frames a second, such as 60 or 29.97 (default: the scene's rate)", fps),
  speed: describe("<factor>", "simulated seconds in a second of output, such as 0.25 or 50", scalar(SPEED, toSpeed)),
  hold: describe(
    "<time>",
    "stay this long on the last frame",
    scalar(`a length of time up to ${LIMITS.holdSeconds}s`, (given) => within(toSeconds(given), 0, LIMITS.holdSeconds)),
  ),
  seed: describe("<seed>", "a number or a word (default: 1)", seed),
  size: describe("<size>", "WxH fits and centres the stage; 720p, 1080p and 4k keep its shape", size),
  scale: describe("<factor>", "pixels to a stage unit", number(0.001, LIMITS.side)),
  set: describe(
    "<name=value>",
    "set a parameter; may be repeated",
    v.message(mapping, "must be a mapping of parameter names to values"),
  ),
  preset: describe("<name>", "start from a named set of parameters", text),
  input: describe(
    "<file>",
    "input script (YAML or JSON) that drives the pointer and keys, or directs the clip",
    v.message(
      v.union([v.string(), v.array(v.unknown())]),
      "must be a file name or a list of events",
    ) as v.GenericSchema<string | readonly InputEvent[]>,
  ),
  window: describe("<size>", "a page's window (default: 1280x720)", windowSize),
  canvas: describe("<selector>", "which of a page's canvases to show (default: the largest)", text),
  vary: describe(
    "<name=values>",
    "a labelled grid over a parameter's values, such as 1,2,5 or 0..1; may be given twice",
    vary,
  ),
  seeds: describe(
    "<list>",
    "a labelled grid over seeds, such as 5..12 or plum,pear; a lone N means 1..N",
    commaList("seeds, such as 4 or 5..12"),
  ),
  view: describe("<x,y,w,h>", "show only this part of the stage", rectangle),
  fit: describe(
    "<mode>",
    "contain adds bars where the shapes differ; cover fills the output",
    choice(["contain", "cover"]),
  ),
  caption: describe(
    "<text>",
    "a caption at the foot of the picture",
    converted(v.union([v.string(), v.number()]), CAPTION, toCaption),
  ),
  transparent: describe("", "leave out the background", flag),
  motionBlur: describe("<samples>", "average this many sub-frames", wholeNumber(1, LIMITS.motionBlurSamples)),
  shutter: describe(
    "<degrees>",
    "the part of a frame that motion blur spans, out of 360 (default: 180)",
    number(1, 360),
  ),
  loop: describe("[mode]", "make the end run into the start: auto, fade or pingpong", loop),
  quality: describe("<level>", `${QUALITIES.join(", ")} (default: standard)`, choice(QUALITIES)),
  maxSize: describe("<bytes>", "lower quality, then rate, then size until the file fits, such as 2MB", bytes),
  mute: describe("", "leave out the scene's sounds", flag),
  audio: describe("<file>", "music to put under the scene's sounds", text),
  fields: describe(
    "<paths>",
    "the parts of the state to write, such as energy,balls[0].x",
    commaList("paths in the state"),
  ),
  plays: describe(
    "<count>",
    "times that it plays (default: an animated image for ever, a video once)",
    wholeNumber(0, 65_535),
  ),
  colors: describe("<count>", "GIF: most colours in a frame (default: 256)", wholeNumber(2, 256)),
  dither: describe("", "GIF: dither, for smoother gradients from few colours", flag),
  lossy: describe("<level>", "GIF: 0 to 100, how far pixels may stray to compress better", number(0, 100)),
  matte: describe("<color>", "GIF: the colour that transparent edges are blended with", text),
  jobs: describe("<count>", "workers that draw at once (default: one for each core)", wholeNumber(1, LIMITS.jobs)),
  timeLimit: describe(
    "<time>",
    `longest that one step or draw may take (default: ${DEFAULT_TIME_LIMIT}s)`,
    scalar("a length of time up to 24h", (given) => within(toSeconds(given), 0.001, 86_400)),
  ),
};

export type OptionName = keyof typeof OPTIONS;
export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

/** Options as a user gives them. */
export type GivenOptions = { [Name in OptionName]?: v.InferInput<(typeof OPTIONS)[Name]["schema"]> };
/** Options once checked. */
export type Options = { [Name in OptionName]?: v.InferOutput<(typeof OPTIONS)[Name]["schema"]> };

export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Checks one value; `label` names it in the complaint. */
export function parseValue<Schema extends v.GenericSchema>(
  label: string,
  schema: Schema,
  given: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, given);
  if (result.success) return result.output;
  throw new UsageError(`${label} ${result.issues[0].message}, not ${JSON.stringify(given)}.`);
}

/** Pairs that say the same thing in two ways. */
const RIVALS = [
  ["frames", "duration"],
  ["size", "scale"],
  ["seed", "seeds"],
] as const;

/**
 * Checks options from any source, whatever the case and spelling style of their keys.
 * `locate` names a key's place in a document; `otherKeys` are the caller's own, offered for a misspelling.
 */
export function parseOptions(given: object, locate?: Locate, otherKeys: readonly string[] = []): Options {
  const options: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(given).filter(([, value]) => value !== undefined)) {
    const parse = () => {
      const name = OPTION_NAMES.find((candidate) => looseName(candidate) === looseName(key));
      if (!name) throw new UsageError(unknownName("option", key, [...otherKeys, ...OPTION_NAMES.map(kebabCase)]));
      const label = (option: string) => `${locate ? "" : "--"}${kebabCase(option)}`;
      if (name in options) throw new UsageError(`${label(name)} is given twice.`);
      options[name] = parseValue(label(name), OPTIONS[name].schema, value);
      const clash = RIVALS.find((pair) => pair.every((rival) => rival in options));
      if (clash) throw new UsageError(`Give ${label(clash[0])} or ${label(clash[1])}, not both.`);
    };
    if (locate) locating(locate, [key], parse);
    else parse();
  }
  return options;
}

/** `own` over `defaults`. Parameters merge by name, and either of a rival pair displaces both. */
export function mergeOptions(defaults: Options, own: Options): Options {
  const kept = { ...defaults };
  for (const pair of RIVALS) if (pair.some((name) => name in own)) for (const name of pair) delete kept[name];
  return { ...kept, ...own, ...(defaults.set && own.set && { set: { ...defaults.set, ...own.set } }) };
}

/** The options that make a still of one frame: a PNG, unless `out` names a vector file. */
export function stillOptions(start: When, out?: string): Options {
  const named = formatOf({ out });
  return { format: named && FORMATS[named].holds === "vectors" ? named : "still", frames: 1, start };
}
