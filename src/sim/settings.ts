import { nearestName, UsageError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { isRecord } from "../base/locate.js";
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

/** What other tools call our fields. */
const FOREIGN_FIELDS: Record<string, string[]> = {
  size: ["width", "height", "dimensions", "resolution"],
  rate: ["fps", "frameRate", "framerate", "tickRate"],
  duration: ["frames", "totalFrames", "durationInFrames", "seconds"],
  background: ["bg", "backgroundColor", "bgColor", "clearColor"],
  persist: ["clear", "autoClear", "clearCanvas"],
  params: ["parameters", "props", "controls"],
  assets: ["preload", "images"],
  init: ["setup", "create", "start", "state", "initialState"],
  step: ["update", "tick", "animate", "simulate"],
  draw: ["render", "paint", "display"],
};

/** A scene may carry helpers of its own, but a field that was meant as one of ours would be ignored in silence. */
function checkFieldNames(scene: object, name: string): void {
  const absent = FIELDS.filter((field) => !(field in scene));
  const code = Object.values(scene)
    .filter((value) => typeof value === "function")
    .join();
  const faults = Object.keys(scene).flatMap((field) => {
    if (FIELDS.includes(field)) return [];
    const ours = absent.find((candidate) => FOREIGN_FIELDS[candidate]?.includes(field));
    // The scene's own functions may use it, as `this.update()`.
    if (ours && new RegExp(`(this|scene|_default)\\.${field}\\b|\\b${field}\\b[^{}]*} = this`).test(code)) return [];
    const meant = ours ?? (field.length > 4 ? nearestName(field, absent) : undefined);
    return meant ? `unknown field "${field}". Did you mean "${meant}"?` : [];
  });
  if (faults.length > 0) throw new UsageError(faults.map((fault) => `${name}: ${fault}`).join("\n"));
}

/** Checks the shape of a module's default export. */
export function checkScene(exported: unknown, name: string): Scene {
  const scene = exported as Scene | undefined;
  if (isRecord(exported)) checkFieldNames(exported, name);
  if (typeof scene?.draw !== "function") {
    throw new UsageError(`${name} is not a scene: its default export must be an object with a draw function.`);
  }
  for (const field of FUNCTIONS) {
    if (scene[field] !== undefined && typeof scene[field] !== "function") {
      throw new UsageError(`${name}: "${field}" must be a function.`);
    }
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
