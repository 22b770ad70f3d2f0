import { UsageError } from "./errors.js";

/** Keys and list positions that lead to a value inside a document. */
export type DataPath = readonly (string | number)[];

/** Names a place in a document for a message, as in `play.yaml:12`. */
export type Locate = (path: DataPath) => string;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Runs `check`, and puts the place of `path` before any complaint. */
export function locating<Value>(locate: Locate, path: DataPath, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${locate(path)}: ${error.message}`) : error;
  }
}
