import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { readDocument } from "../../base/document.js";
import { looseName, UsageError, unknownName } from "../../base/errors.js";
import type { When } from "../../render/recipe/option-values.js";
import { mergeOptions, type Options } from "../../render/recipe/options.js";
import { DEFAULT_GOLDEN_DIR, FREE_KEY, GOLDEN_OPTIONS, PROJECT_FILES, PROJECT_VERSION } from "./fields.js";
import { Section } from "./section.js";

/** What outputs and goldens have in common. */
export interface Entry {
  /** A built-in name, or a path from the project's folder. */
  scene: string;
  name?: string;
  /** Its own over the project's defaults. `out` is never among them. */
  options: Options;
  /** `file:line` */
  place: string;
}

export interface OutputEntry extends Entry {
  /** As typed, placeholders included. Empty where neither the entry nor the defaults give any. */
  out: string[];
  /** The one frame of a poster. */
  frame?: When;
  /** From `seed`, `preset`, or a parameter's name as typed, to one value or more. */
  each: Record<string, unknown[]>;
}

export interface GoldenEntry extends Entry {
  at: When[];
  tolerance?: number;
}

/** A checked project file. */
export interface Project {
  /** For messages: its path from the working folder. */
  name: string;
  /** The absolute folder that its paths are relative to. */
  folder: string;
  defaults: Options;
  outputs: OutputEntry[];
  /** Absolute. */
  goldenDir: string;
  goldens: GoldenEntry[];
}

const TOP_KEYS = ["version", "defaults", "outputs", "golden-dir", "golden-tolerance", "goldens"] as const;

/** A project file is shared between systems, so a path that was typed on Windows has to work on the others. */
const portablePath = (path: string) => path.trim().replaceAll("\\", "/");

function readList<Value>(section: Section, label: string, read: (item: Section) => Value): Value[] {
  const values = section.items().map(read);
  return values.length ? values : section.refuse(`${label} needs at least one value.`);
}

const readOut = (out?: Section) => out && readList(out, "out", (item) => portablePath(item.value("out")));

function readEach(each?: Section): OutputEntry["each"] {
  const lists = each?.entries("each must be a mapping, such as { seed: [1, 2, 3] }.") ?? [];
  const seen = new Set<string>();
  return Object.fromEntries(
    lists.map(([key, list]) => {
      const name = looseName(key);
      if (seen.has(name)) list.refuse(`${key} is given twice.`);
      seen.add(name);
      return [
        name === "seed" || name === "preset" ? name : key,
        readList(list, key, (item) => item.value("each", key)),
      ];
    }),
  );
}

function readEntry(section: Section, fields: { scene?: Section; name?: Section }, options: Options): Entry {
  const scene = portablePath((fields.scene ?? section.refuse("This entry needs a scene.")).value("scene"));
  if (typeof options.input === "string") options.input = portablePath(options.input);
  if (options.audio) options.audio = portablePath(options.audio);
  return {
    scene,
    name: fields.name?.value("name").trim().replace(/\s+/g, " ") || undefined,
    options,
    place: section.place,
  };
}

function readOutput(section: Section, defaults: Options, defaultOut: string[]): OutputEntry {
  const complaint = "An output is a mapping, such as { scene: snow, out: snow.gif }.";
  const { fields, options } = section.withOptions(["scene", "name", "out", "each", "frame"], complaint);
  const length = ["frames", "duration", "start", "loop", "hold"].find((name) => name in options);
  if (length) fields.frame?.refuse(`An entry with a frame is one picture, so it cannot have ${length}.`);
  const entry = readEntry(section, fields, mergeOptions(defaults, options));
  return {
    ...entry,
    out: readOut(fields.out) ?? defaultOut,
    frame: fields.frame?.value("frame"),
    each: readEach(fields.each),
  };
}

function readGolden(section: Section, defaults: Options, tolerance?: number): GoldenEntry {
  const complaint = "A golden entry is a mapping, such as { scene: snow, at: [0, 60] }.";
  const { fields, options } = section.withOptions(["scene", "name", "at", "tolerance"], complaint, GOLDEN_OPTIONS);
  const inherited = Object.entries(defaults).filter(([name]) => (GOLDEN_OPTIONS as string[]).includes(name));
  const entry = readEntry(section, fields, mergeOptions(Object.fromEntries(inherited), options));
  const at = fields.at ?? section.refuse("This entry needs its frames, such as at: [0, 60].");
  return {
    ...entry,
    at: readList(at, "at", (item) => item.value("at")),
    tolerance: fields.tolerance?.value("tolerance") ?? tolerance,
  };
}

export const findProjectFile = (): string => PROJECT_FILES.find((name) => existsSync(name)) ?? PROJECT_FILES[0];

/** Reads and checks a project file, YAML or JSON. It loads no scene. */
export function readProject(path = findProjectFile()): Project {
  const { data, locate } = readDocument(path, "project file");
  const complaint = "A project file is a mapping, with keys such as outputs and goldens.";
  const { fields, rest } = new Section(data, locate).fields(TOP_KEYS, complaint);
  const version = fields.version?.value("version") ?? PROJECT_VERSION;
  if (version !== PROJECT_VERSION) {
    fields.version?.refuse(
      `This project file has version ${version}; this motionsim reads version ${PROJECT_VERSION}.`,
    );
  }
  for (const [key, section] of rest) if (!FREE_KEY.test(key)) section.refuse(unknownName("key", key, TOP_KEYS));

  const shared = fields.defaults?.withOptions(["out"], "defaults must be a mapping, such as { seed: 7 }.");
  const defaults = shared?.options ?? {};
  const defaultOut = readOut(shared?.fields.out) ?? [];
  const tolerance = fields["golden-tolerance"]?.value("golden-tolerance");
  const folder = dirname(resolve(path));
  return {
    name: relative(".", path),
    folder,
    defaults,
    outputs: (fields.outputs?.items() ?? []).map((section) => readOutput(section, defaults, defaultOut)),
    goldenDir: resolve(folder, portablePath(fields["golden-dir"]?.value("golden-dir") ?? DEFAULT_GOLDEN_DIR)),
    goldens: (fields.goldens?.items() ?? []).map((section) => readGolden(section, defaults, tolerance)),
  };
}

/** Does an entry's work, and puts the entry's place before any complaint about its scene or options. */
export async function forEntry<Result>({ place }: Entry, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${place}: ${error.message}`) : error;
  }
}
