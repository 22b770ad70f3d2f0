import type * as v from "valibot";
import { looseName, UsageError, unknownName } from "../../base/errors.js";
import { type DataPath, isRecord, type Locate, locating } from "../../base/locate.js";
import { kebabCase, OPTION_NAMES, type Options, parseOptions, parseValue } from "../../render/recipe/options.js";
import { parseInputScript } from "../../sim/input-script.js";
import { FIELDS } from "./fields.js";

type FieldName = keyof typeof FIELDS;
type ValueOf<Name extends FieldName> = v.InferOutput<(typeof FIELDS)[Name]["schema"]>;

/** One value of the project file, with its place. */
export class Section {
  readonly data: unknown;
  readonly #locate: Locate;
  readonly #path: DataPath;

  constructor(data: unknown, locate: Locate, path: DataPath = []) {
    this.data = data;
    this.#locate = locate;
    this.#path = path;
  }

  /** `file:line` */
  get place(): string {
    return this.#locate(this.#path);
  }

  refuse(cause: string): never {
    throw new UsageError(`${this.place}: ${cause}`);
  }

  /** The keys and values of a mapping. A key with nothing after it is an empty one. */
  entries(complaint: string): [string, Section][] {
    if (this.data === null) return [];
    if (!isRecord(this.data)) this.refuse(complaint);
    return Object.entries(this.data).map(([key, value]) => [key, this.#child(key, value)]);
  }

  /** The items of a list. A lone value is a list of one. */
  items(): Section[] {
    if (Array.isArray(this.data)) return this.data.map((item, index) => this.#child(index, item));
    return this.data === null ? [] : [this];
  }

  /** The value, checked as the field `name`. */
  value<Name extends FieldName>(name: Name, label: string = name): ValueOf<Name> {
    return locating(this.#locate, this.#path, () => parseValue(label, FIELDS[name].schema, this.data));
  }

  /** Sorts a mapping's keys into the given fields, however they are capitalised or spaced, and the rest. */
  fields<Name extends string>(names: readonly Name[], complaint: string) {
    const fields: Partial<Record<Name, Section>> = {};
    const rest: [string, Section][] = [];
    for (const [key, section] of this.entries(complaint)) {
      const name = names.find((candidate) => looseName(candidate) === looseName(key));
      if (name && fields[name]) section.refuse(`${name} is given twice.`);
      if (name) fields[name] = section;
      else rest.push([key, section]);
    }
    return { fields, rest };
  }

  /** A mapping of the given fields and of render options, of which only those in `allowed` may be there. */
  withOptions<Name extends string>(names: readonly Name[], complaint: string, allowed = OPTION_NAMES) {
    const { fields, rest } = this.fields(names, complaint);
    const known = [...names, ...allowed.map(kebabCase)];
    for (const [key, section] of rest) {
      const option = OPTION_NAMES.find((name) => looseName(name) === looseName(key));
      if (!option) section.refuse(unknownName("key", key, known));
      else if (!allowed.includes(option))
        section.refuse(`${key} has no meaning here. Choose from: ${known.join(", ")}.`);
    }
    const locate: Locate = (path) => this.#locate([...this.#path, ...path]);
    const options: Options = parseOptions(Object.fromEntries(rest.map(([key, { data }]) => [key, data])), locate);
    if (Array.isArray(options.input)) {
      const [key] = rest.find(([key]) => looseName(key) === "input") as [string, Section];
      options.input = parseInputScript(options.input, (path) => locate([key, ...path]));
    }
    return { fields, options };
  }

  #child(key: string | number, data: unknown): Section {
    return new Section(data, this.#locate, [...this.#path, key]);
  }
}
