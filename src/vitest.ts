import { expect, onTestFinished } from "vitest";
import { matchName } from "./base/errors.js";
import type { Capture } from "./features/golden/capture.js";
import { hashBytes } from "./features/golden/image.js";
import { fileStem } from "./features/golden/manifest.js";
import { type Match, matchGolden } from "./features/golden/matcher/match-golden.js";
import { tolerance } from "./features/project/fields.js";
import { parseValue } from "./render/recipe/options.js";

/** The options of `toMatchGolden`. */
export interface GoldenOptions {
  /** Names the golden's file. The default comes from the test's name. */
  name?: string;
  /** Levels, out of 255, by which a channel may differ. The default is 0 on the platform that recorded the golden. */
  tolerance?: number;
}

declare module "vitest" {
  // biome-ignore lint/suspicious/noExplicitAny: a merged interface has to repeat vitest's own type parameters
  interface Matchers<T = any> {
    /** Compares a frame from `still` or `frames`, its state and its pixels, with the one that is recorded. */
    toMatchGolden(nameOrOptions?: string | GoldenOptions): Promise<void>;
  }
}

function checkCapture(received: unknown): Capture {
  const { width = 0, height = 0, data, frame, hash, recipe } = (received ?? {}) as Partial<Capture>;
  if (data?.length === 4 * width * height && Number.isInteger(frame) && hash && recipe) return received as Capture;
  const advice = received instanceof Promise ? ", not a promise. Await it first" : "";
  throw new TypeError(`toMatchGolden needs a frame from still() or frames()${advice}.`);
}

/** How many unnamed goldens each running test has had. */
const counts = new Map<string, number>();
/** The test that uses each golden. */
const owners = new Map<string, string>();

expect.extend({
  async toMatchGolden(received: unknown, given: string | GoldenOptions = {}) {
    const { isNot, testPath, currentTestName = "", snapshotState, task } = this;
    if (isNot) throw new Error("toMatchGolden cannot be used with .not.");
    if (!testPath) throw new Error("toMatchGolden can only be used inside a test.");
    const frame = checkCapture(received);
    const options = typeof given === "string" ? { name: given } : given;
    for (const key of Object.keys(options)) matchName("option of toMatchGolden", key, ["name", "tolerance"]);

    // Before vitest 4 a matcher is not told its task.
    const test = task?.id ?? `${testPath} ${currentTestName}`;
    const number = (counts.get(test) ?? 0) + (options.name ? 0 : 1);
    // A retry starts counting again.
    if (!counts.has(test)) (task?.context.onTestFinished ?? onTestFinished)(() => void counts.delete(test));
    counts.set(test, number);

    // The hash tells apart titles that differ only in what a file's name cannot hold.
    const stem = options.name
      ? fileStem(options.name)
      : `${fileStem(currentTestName)}-${hashBytes(currentTestName).slice(0, 4)}-${number}`;
    const key = `${testPath} ${stem}`;
    if ((owners.get(key) ?? test) !== test)
      throw new Error(`Two tests would share the golden ${stem}.png. Give one another name.`);
    owners.set(key, test);

    const outcome = matchGolden({
      frame,
      testPath,
      name: options.name ?? currentTestName,
      stem,
      // `snapshotUpdateState` gives the same, but only from vitest 4.
      update: Reflect.get(snapshotState, "_updateSnapshot") as Match["update"],
      tolerance: options.tolerance === undefined ? undefined : parseValue("tolerance", tolerance, options.tolerance),
    });
    snapshotState[outcome.kind].increment(test);
    return { pass: outcome.kind !== "unmatched", message: () => ("message" in outcome ? outcome.message : "") };
  },
});
