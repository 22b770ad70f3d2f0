import { matchName } from "../../../base/errors.js";
import { parseValue } from "../../../render/recipe/options.js";
import { tolerance } from "../../project/fields.js";
import type { Capture } from "../capture.js";
import { type Origin, origins } from "./origin.js";

/** Checks what a test gave to the assertion `caller` as a frame. */
export function readFrame(caller: string, received: unknown): Origin & { frame: Capture } {
  const { width = 0, height = 0, data, frame, hash, recipe } = (received ?? {}) as Partial<Capture>;
  const origin = recipe && origins.get(recipe);
  if (origin && data?.length === 4 * width * height && Number.isInteger(frame) && hash) {
    // A copy, since the test may go on to change its own while this one waits for a worker.
    return { ...origin, frame: { width, height, data: data.slice(), frame: frame as number, hash, recipe } };
  }
  const advice = typeof Object(received).then === "function" ? ", not a promise. Await it first" : "";
  throw new TypeError(`${caller} needs a frame from still() or frames()${advice}.`);
}

/** Checks its options, or the name that stands for them. `own` are those that only this assertion has. */
export function readOptions<Options extends { name?: string; tolerance?: number }>(
  caller: string,
  given: string | Options | undefined,
  own: string[] = [],
): Partial<Options> {
  const entries = Object.entries(typeof given === "string" ? { name: given } : (given ?? {}));
  const options = Object.fromEntries(
    entries.map(([key, value]) => [matchName(`option of ${caller}`, key, ["name", "tolerance", ...own]), value]),
  );
  if (options.tolerance !== undefined) options.tolerance = parseValue("tolerance", tolerance, options.tolerance);
  return options as Partial<Options>;
}
