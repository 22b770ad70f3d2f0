import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { kebabCase, OPTION_NAMES, OPTIONS, type OptionName } from "../../render/recipe/options.js";
import { FIELDS, type Field, FREE_KEY, GOLDEN_OPTIONS } from "./fields.js";

type Entries = Record<string, v.GenericSchema>;

const described = (schema: v.GenericSchema, help: string) => v.pipe(schema, v.description(help));

const oneOrMany = (schema: v.GenericSchema) => v.union([schema, v.pipe(v.array(schema), v.minLength(1))]);

function field(name: keyof typeof FIELDS): v.GenericSchema {
  const { schema, help, many }: Field = FIELDS[name];
  const value = many ? oneOrMany(schema) : schema;
  return described(name === "each" ? v.record(v.string(), value) : value, help);
}

const optionalFields = (...names: (keyof typeof FIELDS)[]): Entries =>
  Object.fromEntries(names.map((name) => [name, v.optional(field(name))]));

/** The flag's own check starts from any value, which tells an editor nothing. */
const parameters = described(v.record(v.string(), v.unknown()), "parameters' names and their values");

const options = (names: OptionName[]): Entries =>
  Object.fromEntries(
    names.map((name) => [
      kebabCase(name),
      v.optional(name === "set" ? parameters : described(OPTIONS[name].schema, OPTIONS[name].help)),
    ]),
  );

const section = (schema: v.GenericSchema, help: string) => v.optional(described(v.nullable(schema), help));

/** The JSON Schema of the project file, built from the checks that read it. It describes the usual spelling of each key. */
export function projectJsonSchema(): object {
  const shared = { ...options(OPTION_NAMES), ...optionalFields("out") };
  const output = v.strictObject({ scene: field("scene"), ...optionalFields("name", "each", "frame"), ...shared });
  const golden = v.strictObject({
    scene: field("scene"),
    at: field("at"),
    ...optionalFields("name", "tolerance"),
    ...options(GOLDEN_OPTIONS),
  });
  const project = v.strictObject({
    ...optionalFields("version"),
    defaults: section(v.strictObject(shared), "options for every output and golden"),
    outputs: section(v.array(output), "the files that `motionsim batch` builds"),
    ...optionalFields("golden-dir", "golden-tolerance"),
    goldens: section(v.array(golden), "the frames that `motionsim golden` records and checks"),
  });
  const { $schema, ...rest } = toJsonSchema(project, { ignoreActions: ["raw_transform"] });
  return { $schema, title: "motionsim project file", ...rest, patternProperties: { [FREE_KEY.source]: {} } };
}
