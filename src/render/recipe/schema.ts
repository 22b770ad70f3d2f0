import * as v from "valibot";
import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { isRecord } from "../../base/locate.js";
import { FORMAT_NAMES, QUALITIES } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";
import { isScenePath } from "../../scene/name.js";
import { parseInputScript } from "../../sim/input-script.js";
import { fpsValue } from "../../sim/timeline.js";
import { type FrameSpec, lengthOf, RECIPE_VERSION, RECIPE_VERSIONS, type Recipe } from "./recipe.js";
import type { Stamp } from "./stamp.js";

const number = (min: number, max: number) => v.pipe(v.number(), v.minValue(min), v.maxValue(max));
export const integer = (min: number, max: number) => v.pipe(number(min, max), v.integer());

/** Short text that is safe to print: no control characters. */
export const label = v.pipe(v.string(), v.regex(/^\P{Cc}{1,255}$/u, "Expected one short line of text"));

/** A content, state or pixel hash. */
export const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{8,64}$/, "Expected a hash"));

const scene = v.pipe(
  v.strictObject({
    name: v.pipe(label, v.regex(/^[^/\\]+$/, "Expected a name without a folder")),
    builtin: v.boolean(),
    hash,
  }),
  // `loadScene` runs whatever looks like a file's name, so a built-in name must not.
  v.check(({ name, builtin }) => builtin !== isScenePath(name), "Expected a built-in name, or a scene file's name"),
);

const finite = v.pipe(v.number(), v.finite());

const params = v.record(v.string(), v.union([finite, v.string(), v.boolean(), v.array(finite), v.array(v.string())]));
const positive = v.pipe(finite, v.gtValue(0));
const text = v.pipe(v.string(), v.maxLength(LIMITS.captionCharacters));

const specEntries = {
  scene,
  params,
  seed: v.pipe(v.string(), v.nonEmpty()),
  input: v.nullable(
    v.pipe(
      v.array(v.unknown()),
      v.rawTransform(({ dataset, addIssue, NEVER }) => {
        try {
          return parseInputScript(dataset.value, ([event = 0]) => `event ${Number(event) + 1}`);
        } catch (error) {
          addIssue({ message: (error as UsageError).message });
          return NEVER;
        }
      }),
    ),
  ),
  width: integer(1, LIMITS.side),
  height: integer(1, LIMITS.side),
  transparent: v.boolean(),
  fps: v.pipe(
    v.strictTuple([integer(1, Number.MAX_SAFE_INTEGER), integer(1, Number.MAX_SAFE_INTEGER)]),
    v.check((fps) => fpsValue(fps) >= 0.01 && fpsValue(fps) <= LIMITS.fps, `Expected 0.01 to ${LIMITS.fps} fps`),
  ),
  start: integer(0, LIMITS.frames),
  frames: integer(1, LIMITS.frames),
  blur: v.nullable(v.strictObject({ samples: integer(2, LIMITS.motionBlurSamples), shutter: number(1, 360) })),
  loop: v.nullable(
    v.variant("kind", [
      v.strictObject({ kind: v.literal("period"), stride: number(0, 2) }),
      v.strictObject({ kind: v.literal("fade"), overlap: integer(1, LIMITS.frames) }),
      v.strictObject({ kind: v.literal("pingpong") }),
    ]),
  ),
  speed: v.optional(number(1 / LIMITS.speed, LIMITS.speed)),
  hold: v.optional(integer(1, LIMITS.holdSeconds * LIMITS.fps)),
  view: v.optional(v.strictTuple([finite, finite, positive, positive])),
  fit: v.optional(v.literal("cover")),
  caption: v.optional(text),
  panels: v.optional(
    v.pipe(
      v.array(v.strictObject({ label: v.string(), seed: v.string(), params })),
      v.minLength(1),
      v.maxLength(LIMITS.panels),
    ),
  ),
  page: v.optional(
    v.strictObject({
      window: v.strictTuple([integer(1, LIMITS.side), integer(1, LIMITS.side)]),
      canvas: v.nullable(text),
    }),
  ),
};

const inRange = <Value extends FrameSpec>() =>
  v.check<Value, string>(
    ({ start, frames, loop }) =>
      start + frames - 1 <= LIMITS.frames && (loop?.kind !== "fade" || loop.overlap <= frames),
    "The frames are out of range",
  );

export const specSchema: v.GenericSchema<unknown, FrameSpec> = v.pipe(v.strictObject(specEntries), inRange());

const encoding = v.strictObject({
  format: v.picklist(FORMAT_NAMES),
  quality: v.picklist(QUALITIES),
  squeeze: number(0, 100),
  mute: v.boolean(),
  plays: integer(0, 65_535),
  colors: integer(2, 256),
  dither: v.boolean(),
  lossy: v.nullable(number(0, 100)),
  matte: v.nullable(v.pipe(v.string(), v.regex(/^#[0-9a-f]{6}$/, "Expected #rrggbb"))),
  music: v.optional(v.strictObject({ name: label, hash })),
  fields: v.optional(v.array(v.string())),
});

export const recipeSchema: v.GenericSchema<unknown, Recipe> = v.pipe(
  v.strictObject({ version: v.picklist(RECIPE_VERSIONS), ...specEntries, encoding }),
  inRange(),
  v.check((recipe) => lengthOf(recipe) <= LIMITS.frames + 1, "It is too long"),
  v.check(({ transparent, fps, encoding }) => {
    const { alpha, maxFps = Infinity } = FORMATS[encoding.format];
    return (alpha || !transparent) && fpsValue(fps) <= maxFps;
  }, "The format cannot hold this rate or transparency"),
);

export const toolchainEntries = {
  motionsim: label,
  platform: label,
  canvas: label,
  ffmpeg: v.optional(label),
  encoder: v.optional(label),
};

/** A stamp as it is read from a file. `golden` marks a golden frame's PNG, which is compressed harder. */
export type FileStamp = Stamp & { golden?: true };

const stampSchema: v.GenericSchema<unknown, FileStamp> = v.pipe(
  v.strictObject({
    ...toolchainEntries,
    recipe: recipeSchema,
    frame: v.optional(integer(0, LIMITS.frames)),
    golden: v.optional(v.literal(true)),
  }),
  v.check(
    ({ frame, recipe }) => frame === undefined || (frame >= recipe.start && frame < recipe.start + lengthOf(recipe)),
    "The frame is not among the recipe's",
  ),
);

/** Checks data that a program wrote. `subject` names it in the complaint, as in "The recipe in a.gif". */
export function parseStrictly<Value>(schema: v.GenericSchema<unknown, Value>, data: unknown, subject: string): Value {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  // The data is a stranger's, and a message quotes it.
  const cause = [v.getDotPath(issue), issue.message]
    .filter(Boolean)
    .join(": ")
    .slice(0, 300)
    .replace(/\p{Cc}/gu, "?");
  throw new UsageError(`${subject} is not valid. ${cause}`);
}

function refuseOtherVersion(recipe: unknown, subject: string): void {
  const version = isRecord(recipe) ? recipe.version : undefined;
  if (typeof version !== "number" || RECIPE_VERSIONS.some((known) => known === version)) return;
  throw new UsageError(`${subject} has version ${version}; this motionsim reads up to version ${RECIPE_VERSION}.`);
}

/** Checks a recipe from a file or a queue. Throws a `UsageError` that starts with `subject`. */
export function parseRecipe(data: unknown, subject = "The recipe"): Recipe {
  refuseOtherVersion(data, subject);
  const recipe = parseStrictly(recipeSchema, data, subject);
  FORMATS[recipe.encoding.format].check?.(recipe);
  return recipe;
}

/** Checks the stamp of an output. Throws a `UsageError` that starts with `subject`. */
export function parseStamp(data: unknown, subject = "The stamp"): FileStamp {
  refuseOtherVersion(isRecord(data) ? data.recipe : undefined, subject);
  const stamp = parseStrictly(stampSchema, data, subject);
  FORMATS[stamp.recipe.encoding.format].check?.(stamp.recipe);
  return stamp;
}
