import { matchName, UsageError } from "../base/errors.js";

type Scalar = number | string | boolean;
export type ParamValue = Scalar | readonly number[] | readonly string[];
export type Params = Readonly<Record<string, ParamValue>>;

/** A parameter with its range and description. */
export interface ParamInfo<Value extends ParamValue = ParamValue> {
  default: Value;
  /** One line for `motionsim info` and the preview's control. */
  help?: string;
  min?: number;
  max?: number;
  /** Only whole numbers are accepted. */
  integer?: boolean;
  /** The only values accepted. */
  choices?: readonly Scalar[];
}

/** A scene's `params`: each is a default value, or a `ParamInfo`. */
export type ParamSpecs = Readonly<Record<string, ParamValue | ParamInfo>>;

type Widen<Value> = Value extends number
  ? number
  : Value extends string
    ? string
    : Value extends boolean
      ? boolean
      : Value extends readonly (infer Item)[]
        ? readonly Widen<Item>[]
        : never;

/** The values that a scene's functions get for its `params`. */
export type ParamsOf<Specs extends ParamSpecs> = {
  readonly [Name in keyof Specs]: Specs[Name] extends { choices: readonly (infer Choice)[] }
    ? Choice
    : Widen<Specs[Name] extends { default: infer Value } ? Value : Specs[Name]>;
};

const isInfo = (spec: ParamValue | ParamInfo): spec is ParamInfo =>
  typeof spec === "object" && spec !== null && !Array.isArray(spec);

export const describeParams = (specs: ParamSpecs): Record<string, ParamInfo> =>
  Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, isInfo(spec) ? spec : { default: spec }]));

/** A number, or decimal text such as " 1e3 ". Anything else is NaN, where `Number` would accept "" and "0x10". */
export function toNumber(value: unknown): number {
  if (typeof value === "number") return value;
  return typeof value === "string" && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(value.trim()) ? Number(value) : NaN;
}

export function toBoolean(value: unknown): boolean | undefined {
  const word = String(value).trim();
  return /^(true|yes|on|1)$/i.test(word) ? true : /^(false|no|off|0)$/i.test(word) ? false : undefined;
}

/** Converts a typed or parsed value to the type of the parameter's default, and checks its range. */
function checkParam(name: string, info: ParamInfo, given: unknown): ParamValue {
  const refuse = (expected: string): never => {
    throw new UsageError(`Parameter "${name}" must be ${expected}, not ${JSON.stringify(given)}.`);
  };
  const { min = -Infinity, max = Infinity, choices } = info;
  const convert = (value: unknown, like: unknown): Scalar => {
    if (choices) {
      const names = choices.map(String);
      return choices[names.indexOf(matchName(`value of "${name}"`, String(value), names))];
    }
    if (typeof like === "boolean") return toBoolean(value) ?? refuse("true or false");
    if (typeof like === "string") return typeof value === "object" ? refuse("text") : String(value);
    const number = toNumber(value);
    if (!Number.isFinite(number)) refuse("a number");
    if (info.integer && !Number.isInteger(number)) refuse("a whole number");
    if (number < min || number > max)
      refuse(max === Infinity ? `at least ${min}` : min === -Infinity ? `at most ${max}` : `from ${min} to ${max}`);
    // A recipe is stored as JSON, which has no -0.
    return number + 0;
  };
  if (!Array.isArray(info.default)) return convert(given, info.default);
  const like = info.default[0] ?? "";
  // Commas inside brackets belong to an item, as in rgb(1, 2, 3).
  const split = (text: string) => text.replace(/^\s*\[|\]\s*$/g, "").match(/(?:\([^)]*\)|[^,])+/g) ?? [];
  const items: unknown[] = Array.isArray(given) ? given : split(String(given)).map((item) => item.trim());
  return Object.freeze(items.map((item) => convert(item, like))) as ParamValue;
}

/** Every parameter's value: its default, overridden by each of `layers` in turn. */
export function resolveParams(infos: Record<string, ParamInfo>, ...layers: Record<string, unknown>[]): Params {
  const names = Object.keys(infos);
  const given: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, infos[name].default]));
  for (const [typed, value] of layers.flatMap((layer) => Object.entries(layer))) {
    if (value !== undefined) given[matchName("parameter", typed, names)] = value;
  }
  return Object.freeze(Object.fromEntries(names.map((name) => [name, checkParam(name, infos[name], given[name])])));
}
