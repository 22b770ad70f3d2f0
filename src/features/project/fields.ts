import * as v from "valibot";
import { FRAME_OPTIONS } from "../../render/recipe/option-groups.js";
import { text, when, wholeNumber } from "../../render/recipe/option-values.js";
import type { OptionName } from "../../render/recipe/options.js";

export const PROJECT_VERSION = 1;
/** Without `--config`, the first of these in the working folder is read. */
export const PROJECT_FILES = ["motionsim.yaml", "motionsim.yml", "motionsim.json"];
export const DEFAULT_GOLDEN_DIR = "goldens";

/** Top-level keys that are the editor's or the user's own: the schema's address, and places for YAML anchors. */
export const FREE_KEY = /^(\$schema$|x-)/;

/** A key of the project file that is no render option. With `many`, it takes one value or a list of them. */
export interface Field<Schema extends v.GenericSchema = v.GenericSchema> {
  help: string;
  schema: Schema;
  many?: boolean;
}

/** Levels, out of 255, by which a channel of a pixel may differ. */
export const tolerance = wholeNumber(0, 255);

export const FIELDS = {
  version: { help: "the version of this file's format", schema: wholeNumber(1, 999) },
  "golden-dir": { help: `the folder of the golden frames (default: ${DEFAULT_GOLDEN_DIR})`, schema: text },
  "golden-tolerance": { help: "the tolerance of each golden entry that sets none", schema: tolerance },
  scene: { help: "a built-in scene's name, or the path of a scene file", schema: text },
  name: { help: "what filters, reports and golden files call this entry (default: the scene's name)", schema: text },
  out: { help: "the file to write, or a list of files", schema: text, many: true },
  each: {
    help: "makes one output for each value of the seed, the preset or a parameter",
    schema: v.message(
      v.union([v.string(), v.number(), v.boolean(), v.array(v.union([v.string(), v.number()]))]),
      "must be a seed, a preset or a parameter's value",
    ),
    many: true,
  },
  frame: { help: "makes this entry a poster: one picture, of this frame or time", schema: when },
  at: { help: "the frames to record, or times such as 2.5s", schema: when, many: true },
  tolerance: { help: "levels, out of 255, by which a channel of a pixel may differ", schema: tolerance },
} satisfies Record<string, Field>;

/** The options that decide one frame's pixels, or how it is drawn. No other has a meaning in a golden entry. */
export const GOLDEN_OPTIONS: OptionName[] = [...FRAME_OPTIONS, "timeLimit"];
