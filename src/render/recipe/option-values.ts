// The kinds of value that options take, each as a schema that checks and converts what a user typed.
import * as v from "valibot";
import { looseName } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { isRecord } from "../../base/locate.js";
import { RECTANGLE, toRectangle, toSeconds } from "../../sim/input-script.js";
import { toBoolean, toNumber } from "../../sim/params.js";
import { toFps } from "../../sim/timeline.js";

/** Converts what `input` lets through; where `convert` gives undefined, the complaint is "must be `expected`". */
export function converted<Input, Value>(
  input: v.GenericSchema<Input>,
  expected: string,
  convert: (given: Input) => Value | undefined,
) {
  const transform = v.rawTransform<Input, Value>(
    ({ dataset, addIssue, NEVER }) => convert(dataset.value) ?? (addIssue() as undefined) ?? NEVER,
  );
  return v.message(v.pipe(input, transform), `must be ${expected}`);
}

/** Every number may also be given as text, as it is on the command line. */
export const scalar = <Value>(expected: string, convert: (text: string) => Value | undefined) =>
  converted(v.union([v.number(), v.string()]), expected, (given) => convert(String(given).trim()));

export const within = (value: number, min: number, max: number) => (value >= min && value <= max ? value : undefined);

export const wholeNumber = (min: number, max: number) =>
  scalar(`a whole number from ${min} to ${max}`, (text) => [within(toNumber(text), min, max)].find(Number.isInteger));

export const number = (min: number, max: number) =>
  scalar(`a number from ${min} to ${max}`, (text) => within(toNumber(text), min, max));

export const seconds = scalar("a length of time, such as 4s or 1500ms", (text) => within(toSeconds(text), 1e-9, 1e9));

export const flag = converted(v.union([v.boolean(), v.string()]), "true or false", toBoolean);

export const text = converted(v.union([v.string(), v.number()]), "text", (given) => String(given) || undefined);

const findChoice = <Choice extends string>(choices: readonly Choice[], given: string) =>
  choices.find((choice) => choice === looseName(given).replace(/^\./, ""));

export const choice = <Choice extends string>(choices: readonly Choice[]) =>
  v.pipe(
    converted(v.string(), `one of ${choices.join(", ")}`, (given) => findChoice(choices, given)),
    v.examples([...choices]),
  );

/** A point on the timeline. */
export type When = { frame: number } | { seconds: number };

export const when = scalar(`a frame from 0 to ${LIMITS.frames}, or a time such as 2.5s`, (given): When | undefined => {
  if (/^\d+$/.test(given)) return Number(given) <= LIMITS.frames ? { frame: Number(given) } : undefined;
  return /[a-z:]/i.test(given) && toSeconds(given) >= 0 ? { seconds: toSeconds(given) } : undefined;
});

export const fps = scalar(`a rate from 0.01 to ${LIMITS.fps}, such as 60, 29.97 or 30000/1001`, (given) => {
  const [rate, divisor = 1, ...more] = given.split("/").map(toNumber);
  return !more.length && divisor >= 1 && within(rate / divisor, 0.01, LIMITS.fps) ? toFps(rate, divisor) : undefined;
});

/** Pixels; without a width, the stage's shape decides it. */
export type Size = { width?: number; height: number };

export const size = scalar(
  `WIDTHxHEIGHT, each from 1 to ${LIMITS.side}, or a height such as 720p, 1080p or 4k`,
  (given): Size | undefined => {
    const lines = { "4k": "2160p", "8k": "4320p" }[given.toLowerCase()] ?? given;
    const sides = (/^(\d+)\s*[x\u00d7]\s*(\d+)$/i.exec(given) ?? /^(\d+)p$/i.exec(lines) ?? []).slice(1).map(Number);
    if (!sides.length || !sides.every((side) => within(side, 1, LIMITS.side))) return undefined;
    return sides.length === 2 ? { width: sides[0], height: sides[1] } : { height: sides[0] };
  },
);

const BYTE_UNITS: Record<string, number> = { "": 1, k: 1e3, m: 1e6, g: 1e9, ki: 2 ** 10, mi: 2 ** 20, gi: 2 ** 30 };

export const bytes = scalar("a size, such as 2MB or 500kB", (given) => {
  const [, amount, unit] = /^([\d.]+)\s*([kmg]i?|)b?$/.exec(given.toLowerCase()) ?? [];
  return within(Math.floor(toNumber(amount) * BYTE_UNITS[unit]), 1, Number.MAX_SAFE_INTEGER);
});

export const LOOP_MODES = ["auto", "fade", "pingpong"] as const;

export const loop = converted(
  v.union([v.boolean(), v.string()]),
  `true, false or one of ${LOOP_MODES.join(", ")}`,
  (given) => {
    const isOn = toBoolean(given);
    return isOn === undefined ? findChoice(LOOP_MODES, String(given)) : isOn && "auto";
  },
);

/** "007", "7.0" and 7 are one seed; so are a word's spellings in either case, since YAML and shells blur them. */
export const seed = scalar("a number or a word", (given) => {
  if (/^\d+$/.test(given)) return BigInt(given).toString();
  return Number.isNaN(toNumber(given)) ? given.normalize().toLowerCase() || undefined : String(toNumber(given));
});

export const mapping = v.pipe(
  v.unknown(),
  v.check((given) => !Array.isArray(given)),
  v.record(v.string(), v.unknown()),
);

export const rectangle = converted(
  v.union([v.string(), v.array(v.union([v.number(), v.string()]))]),
  RECTANGLE,
  toRectangle,
);

export const windowSize = scalar(`WIDTHxHEIGHT, each from 1 to ${LIMITS.side}`, (given) => {
  const { width, height } = v.safeParse(size, given).output as Size;
  return width ? ([width, height] as const) : undefined;
});

const plainValue = v.union([v.string(), v.number(), v.boolean()]);

/** Text, or a list that means the same as its items between commas. */
export const commaList = (expected: string) =>
  converted(v.union([plainValue, v.array(plainValue)]), expected, (given) => String(given).trim() || undefined);

/** Each as `name=values`. A mapping from names to lists of values says the same. */
export const vary = converted(
  v.union([v.string(), v.array(v.string()), v.record(v.string(), v.union([plainValue, v.array(v.unknown())]))]),
  "a parameter and its values, such as gravity=0.2,0.5,1",
  (given) => {
    if (!isRecord(given)) return [given].flat();
    const item = (value: unknown) => (Array.isArray(value) ? `[${value}]` : value);
    return Object.entries(given).map(([name, values]) => `${name}=${[values].flat().map(item)}`);
  },
);
