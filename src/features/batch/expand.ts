import { relative, resolve, sep } from "node:path";
import { looseName, UsageError, unknownName } from "../../base/errors.js";
import type { FormatName } from "../../encode/encoding.js";
import { FORMATS, formatOf } from "../../encode/formats.js";
import { STDOUT } from "../../render/output/target.js";
import type { When } from "../../render/recipe/option-values.js";
import { type Options, parseOptions, stillOptions } from "../../render/recipe/options.js";
import { sceneStem } from "../../scene/name.js";
import type { OutputEntry } from "../project/project.js";
import { entryName } from "../project/select.js";

/** Outputs of one project, once expanded. */
export const MOST_OUTPUTS = 10_000;

/** One file, or one folder of frames, that the project file asks for. */
export interface OutputRequest {
  entry: OutputEntry;
  /** With its own `out`, seed and parameters. */
  options: Options;
  /** Absolute. */
  path: string;
  /** Its path from the project's folder, the same on every system. */
  name: string;
  /** Undefined where the options name none that exists; resolving them then says so. */
  format: FormatName | undefined;
}

/** A value as a piece of a file name that is valid on every system, and cannot lead to another folder. */
const slug = (value: unknown): string =>
  String(value)
    .normalize()
    .replace(/^[^\p{L}\p{N}_+-]+|[^\p{L}\p{N}_+-]+$/gu, "")
    .replace(/[^\p{L}\p{N}\p{M}_.+-]+/gu, "-") || "_";

function fillPlaceholders(template: string, values: Record<string, unknown>): string {
  return template.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (whole, typed?: string) => {
    if (typed === undefined) return whole[0];
    const name = Object.keys(values).find((key) => looseName(key) === looseName(typed));
    if (name === undefined) throw new UsageError(unknownName("placeholder", typed, Object.keys(values)));
    return slug(values[name]);
  });
}

/** Every way to take one value from each list. The last list varies fastest. */
const combinations = (lists: OutputEntry["each"]): Record<string, unknown>[] =>
  Object.entries(lists).reduce<Record<string, unknown>[]>(
    (earlier, [key, values]) => earlier.flatMap((chosen) => values.map((value) => ({ ...chosen, [key]: value }))),
    [{}],
  );

/** Unlike `render`, it does not depend on what is installed: a project means the same files on every machine. */
function defaultTemplate({ each, frame, options: { format, transparent } }: OutputEntry): string {
  const stem = ["name", ...Object.keys(each)].map((key) => `{${key}}`).join("-");
  return `out/${stem}${FORMATS[frame ? "still" : (format ?? (transparent ? "gif" : "mp4"))].extension}`;
}

/** One frame, whatever the defaults say of length. */
function posterOptions({ duration: _duration, loop: _loop, hold: _hold, ...options }: Options, frame: When): Options {
  return { ...options, ...stillOptions(frame, options.out) };
}

function expandEntry(entry: OutputEntry, folder: string): OutputRequest[] {
  const templates = entry.out.length ? entry.out : [defaultTemplate(entry)];
  return combinations(entry.each).flatMap(({ seed, preset, ...params }) => {
    const own = {
      ...entry.options,
      ...parseOptions({ seed, preset }, () => entry.place),
      set: { ...entry.options.set, ...params },
    };
    const names = { scene: sceneStem(entry.scene), name: entryName(entry), seed: own.seed ?? "1" };
    // Of two spellings of one name the first is found, so the values that vary go first.
    const values = { ...params, ...own.set, ...names, ...(own.preset && { preset: own.preset }), ...params };
    return templates.map((template) => {
      let out: string;
      try {
        out = fillPlaceholders(template, values);
      } catch (error) {
        throw new UsageError(`${entry.place}: ${(error as UsageError).message}`);
      }
      if (out === STDOUT) throw new UsageError(`${entry.place}: batch writes files, so out cannot be ${STDOUT}.`);
      const path = resolve(folder, out);
      const name = relative(folder, path).split(sep).join("/").normalize() || ".";
      const options = entry.frame ? posterOptions({ ...own, out }, entry.frame) : { ...own, out };
      const format = formatOf(options);
      return { entry, options, path, name: format === "png" ? `${name}/` : name, format };
    });
  });
}

/** The outputs of a project's entries, in order. Paths are relative to `folder`. */
export function expandEntries(entries: readonly OutputEntry[], folder: string): OutputRequest[] {
  let count = 0;
  for (const { out, each, place } of entries) {
    count += Object.values(each).reduce((product, { length }) => product * length, out.length || 1);
    if (count > MOST_OUTPUTS) {
      throw new UsageError(`${place}: This brings the project to ${count} outputs, over the limit of ${MOST_OUTPUTS}.`);
    }
  }
  return entries.flatMap((entry) => expandEntry(entry, folder));
}
