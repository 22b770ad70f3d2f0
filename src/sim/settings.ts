import { nearestName, UsageError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { type InputEvent, isPlayEvent } from "./input.js";
import { parseInputScript } from "./input-script.js";
import type { Params } from "./params.js";
import type { Scene } from "./scene.js";

/** A scene's settings for one set of parameters, with the defaults filled in. */
export interface Settings {
  width: number;
  height: number;
  rate: number;
  duration: number;
  background: string;
  warmup: number;
  trails: number;
  period?: number;
  input: InputEvent[];
  inputPeriod?: number;
  /** Whether each step draws on a canvas that is kept, so that a frame cannot be reached without drawing all before it. */
  persist: boolean;
}

const FUNCTIONS = ["init", "step", "observe", "prepare", "backdrop", "draw"] as const;
const SETTINGS = [
  "size",
  "rate",
  "duration",
  "background",
  "warmup",
  "period",
  "trails",
  "persist",
  "input",
  "inputPeriod",
] as const;
const FIELDS: string[] = ["description", "params", "presets", "assets", ...SETTINGS, ...FUNCTIONS];

/** Checks the shape of a module's default export. */
export function checkScene(exported: unknown, name: string): Scene {
  const scene = exported as Scene | undefined;
  if (typeof scene?.draw !== "function") {
    throw new UsageError(`${name} is not a scene: its default export must be an object with a draw function.`);
  }
  for (const field of FUNCTIONS) {
    if (scene[field] !== undefined && typeof scene[field] !== "function") {
      throw new UsageError(`${name}: "${field}" must be a function.`);
    }
  }
  // A scene may carry helpers of its own, but a near miss of a field that it lacks would be ignored in silence.
  const absent = FIELDS.filter((field) => !(field in scene));
  for (const field of Object.keys(scene).filter((key) => !FIELDS.includes(key))) {
    const meant = nearestName(field, absent);
    if (meant && field.length > 4) throw new UsageError(`${name}: unknown field "${field}". Did you mean "${meant}"?`);
  }
  return scene;
}

export function resolveSettings(scene: Scene, params: Params, name: string): Settings {
  const read = (field: (typeof SETTINGS)[number]): unknown => {
    const setting = scene[field];
    return typeof setting === "function" ? setting(params) : setting;
  };
  const refuse = (field: string, expected: string, value: unknown): never => {
    throw new UsageError(`${name}: "${field}" must be ${expected}, not ${JSON.stringify(value)}.`);
  };
  const number = (field: (typeof SETTINGS)[number], min: number, max: number): number | undefined => {
    const value = read(field);
    if (value === undefined || (typeof value === "number" && value >= min && value <= max)) return value;
    return refuse(field, `a number from ${min} to ${max}`, value);
  };
  const size = read("size") ?? [640, 360];
  const isSide = (side: unknown) => typeof side === "number" && side >= 1 && side <= LIMITS.side;
  if (!Array.isArray(size) || size.length !== 2 || !size.every(isSide)) {
    return refuse("size", `[width, height], each from 1 to ${LIMITS.side}`, size);
  }
  const background = read("background") ?? "#000";
  if (typeof background !== "string") return refuse("background", "a CSS colour", background);
  const persist = read("persist") ?? false;
  if (typeof persist !== "boolean") return refuse("persist", "true or false", persist);
  const input = parseInputScript(read("input") ?? [], ([event = 0]) => `${name}, input event ${Number(event) + 1}`);
  const directing = input.find((event) => !isPlayEvent(event));
  if (directing) return refuse("input", "pointer, button and key events (give the others with --input)", directing);
  return {
    width: size[0],
    height: size[1],
    background,
    persist,
    rate: number("rate", 0.01, LIMITS.rate) ?? 30,
    duration: number("duration", 0.001, LIMITS.frames) ?? 10,
    warmup: number("warmup", 0, 3600) ?? 0,
    trails: number("trails", 0, LIMITS.trailSeconds) ?? 0,
    period: number("period", 0.001, LIMITS.frames),
    input,
    inputPeriod: number("inputPeriod", 0.001, LIMITS.frames),
  };
}
