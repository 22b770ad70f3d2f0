import { UsageError } from "../../base/errors.js";

const STEP = /\.?([\p{L}\p{N}_$]+)|\[\s*(\d+)\s*\]|\[\s*("(?:[^"\\]|\\.)*")\s*\]/guy;

/** The names and positions along a path such as `balls[0].x`. Paths in messages begin with "state", so that may too. */
export function keysOfField(field: string): (string | number)[] {
  const steps = [...field.matchAll(STEP)];
  if (steps.map(([text]) => text).join("") !== field) {
    throw new UsageError(`The field ${JSON.stringify(field)} is not a path in the state, such as energy or balls[0].x`);
  }
  return steps.map(([, name, index, quoted]) => name ?? (index ? Number(index) : JSON.parse(quoted)));
}

/** The paths in a list such as "energy, balls[0].x". */
export function parseFields(list: string): string[] {
  const fields = (list.match(/(?:"(?:[^"\\]|\\.)*"|[^,])+/g) ?? []).map((field) => field.trim()).filter(Boolean);
  fields.forEach(keysOfField);
  return fields;
}
