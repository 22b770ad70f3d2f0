import { looseName, matchName, UsageError, unknownName } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { type DataPath, isRecord, type Locate, locating } from "../base/locate.js";
import type { Change, Ease, InputEvent, Rectangle } from "./input.js";
import { canonicalKey, NAMED_KEYS } from "./keys.js";
import { type Params, toNumber } from "./params.js";
import { EASES } from "./ramp.js";

export const INPUT_SCRIPT_VERSION = 1;

const FIELDS_BY_ACTION = {
  pointer: ["over"],
  button: [],
  key: ["for"],
  set: ["over", "ease"],
  speed: ["over", "ease"],
  view: ["over", "ease"],
  caption: ["for"],
} as const;
const EASE_NAMES = Object.keys(EASES) as Ease[];
const ACTIONS = Object.keys(FIELDS_BY_ACTION) as (keyof typeof FIELDS_BY_ACTION)[];

/** Seconds in a number, or in text such as "1.5", "2s", "250 ms", "3m" or "1:30". NaN for anything else. */
export function toSeconds(value: unknown): number {
  if (typeof value !== "string") return toNumber(value);
  const text = value.trim().toLowerCase();
  if (/^\d+(:[0-5]\d){1,2}(\.\d+)?$/.test(text)) return text.split(":").reduce((sum, part) => sum * 60 + +part, 0);
  const [, amount, unit] = /^(.*?) ?(ms|s|sec|m|min|h)?$/.exec(text) ?? [];
  return unit === "ms" ? toNumber(amount) / 1000 : toNumber(amount) * ({ m: 60, min: 60, h: 3600 }[unit] ?? 1);
}

// Options and events take these three alike. Each conversion gives undefined for what is not as its text says.

export const SPEED = `a number from ${1 / LIMITS.speed} to ${LIMITS.speed}`;
export const toSpeed = (value: unknown): number | undefined =>
  [toNumber(typeof value === "string" ? value.replace(/[x\u00d7]\s*$/i, "") : value)].find(
    (speed) => speed >= 1 / LIMITS.speed && speed <= LIMITS.speed,
  );

export const RECTANGLE = "x, y, width and height in stage units";
export function toRectangle(value: unknown): Rectangle | undefined {
  const [x, y, width, height, ...more] = (Array.isArray(value) ? value : String(value).split(",")).map(toNumber);
  const isRight = Number.isFinite(x + y + width + height) && width > 0 && height > 0 && !more.length;
  return isRight ? [x + 0, y + 0, width, height] : undefined;
}

export const CAPTION = `text of up to ${LIMITS.captionCharacters} characters`;
export const toCaption = (value: unknown): string | undefined =>
  typeof value === "object" ? undefined : [String(value)].find(({ length }) => length <= LIMITS.captionCharacters);

/** The fields of a mapping under their proper names, each with the key that it was typed as. */
function readFields(mapping: object, names: readonly string[], locate: Locate, path: DataPath) {
  const fields = new Map<string, { typed: string; value: unknown }>();
  for (const [typed, value] of Object.entries(mapping)) {
    locating(locate, [...path, typed], () => {
      const name = matchName("field", typed, names);
      if (fields.has(name)) throw new UsageError(`"${name}" is given twice.`);
      if (value !== undefined) fields.set(name, { typed, value });
    });
  }
  return fields;
}

function parseEvent(raw: unknown, locate: Locate, path: DataPath): InputEvent {
  const refuse = (cause: string, ...field: string[]): never => {
    throw new UsageError(`${locate([...path, ...field])}: ${cause}`);
  };
  if (!isRecord(raw)) return refuse("An event is a mapping, such as { at: 1, key: Space, for: 0.5 }.");
  const fields = readFields(raw, ["at", "over", "for", "ease", ...ACTIONS], locate, path);
  const read = <Value>(name: string, expected: string, convert: (value: unknown) => Value | undefined): Value => {
    const { typed, value } = fields.get(name) ?? refuse(`This event needs "${name}": ${expected}.`);
    return convert(value) ?? refuse(`"${name}" must be ${expected}, not ${JSON.stringify(value)}.`, typed);
  };
  const seconds = (name: string) =>
    read(name, "a time in seconds, 0 or more", (value) => [toSeconds(value)].find((s) => s >= 0 && s < Infinity));

  const actions = ACTIONS.filter((name) => fields.has(name));
  if (actions.length !== 1) refuse(`An event has exactly one of ${ACTIONS.map((name) => `"${name}"`).join(", ")}.`);
  const allowed: string[] = ["at", actions[0], ...FIELDS_BY_ACTION[actions[0]]];
  for (const [name, { typed }] of fields) {
    if (!allowed.includes(name)) refuse(`"${name}" does not go with "${actions[0]}".`, typed);
  }

  const at = seconds("at");
  const toEase = (value: unknown) => EASE_NAMES.find((name) => looseName(name) === looseName(String(value)));
  const change = (): Change => ({
    at,
    ...(fields.has("over") && { over: seconds("over") }),
    ...(fields.has("ease") && { ease: read("ease", `one of ${EASE_NAMES.join(", ")}`, toEase) }),
  });
  if (actions[0] === "set") {
    // The values are checked against the scene's parameters, once that is known.
    const toValues = (value: unknown) => (isRecord(value) ? (value as Params) : undefined);
    return { ...change(), set: read("set", "a mapping of parameter names to values", toValues) };
  }
  if (actions[0] === "speed") return { ...change(), speed: read("speed", SPEED, toSpeed) };
  if (actions[0] === "view") {
    const toView = (value: unknown) => (looseName(String(value)) === "stage" ? "stage" : toRectangle(value));
    return { ...change(), view: read("view", `${RECTANGLE}, or "stage"`, toView) };
  }
  if (actions[0] === "caption") {
    return { at, caption: read("caption", CAPTION, toCaption), ...(fields.has("for") && { for: seconds("for") }) };
  }
  if (actions[0] === "pointer") {
    const pointer = read("pointer", "[x, y]", (value) => {
      const [x, y, ...more] = Array.isArray(value) ? value.map(toNumber) : [];
      return Number.isFinite(x) && Number.isFinite(y) && !more.length ? ([x + 0, y + 0] as const) : undefined;
    });
    return fields.has("over") ? { at, pointer, over: seconds("over") } : { at, pointer };
  }
  if (actions[0] === "button") {
    const toState = (value: unknown) => (["down", "up"] as const).find((s) => s === String(value).trim().toLowerCase());
    return { at, button: read("button", `"down" or "up"`, toState) };
  }
  const typedKey = read("key", "the name of a key", (value) => (typeof value === "object" ? undefined : String(value)));
  const key =
    canonicalKey(typedKey) ?? refuse(unknownName("key", typedKey, NAMED_KEYS), fields.get("key")?.typed ?? "");
  return { at, key, for: seconds("for") };
}

/** Checks a parsed input script, a list of events or `{ version, events }`, and returns its events in time order. */
export function parseInputScript(script: unknown, locate: Locate): InputEvent[] {
  let events = script;
  let path: DataPath = [];
  if (isRecord(script) && Object.keys(script).some((key) => /^(events|version)$/i.test(key))) {
    const fields = readFields(script, ["version", "events"], locate, []);
    const version = fields.get("version");
    if (version && toNumber(version.value) !== INPUT_SCRIPT_VERSION) {
      const cause = `This is an input script of version ${version.value}; this motionsim reads version ${INPUT_SCRIPT_VERSION}.`;
      throw new UsageError(`${locate([version.typed])}: ${cause}`);
    }
    events = fields.get("events")?.value;
    path = [fields.get("events")?.typed ?? "events"];
  }
  if (!Array.isArray(events)) {
    throw new UsageError(`${locate(path)}: An input script is a list of events. For no input at all, write [].`);
  }
  if (events.length > LIMITS.inputEvents) {
    throw new UsageError(`${locate(path)}: ${events.length} events are over the limit of ${LIMITS.inputEvents}.`);
  }
  return events.map((event, index) => parseEvent(event, locate, [...path, index])).sort((a, b) => a.at - b.at);
}
