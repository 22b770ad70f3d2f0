import { expect, onTestFinished } from "vitest";
import { hashBytes } from "./features/golden/image.js";
import { readFrame, readOptions } from "./features/golden/matcher/arguments.js";
import { matchGolden, type UpdateMode } from "./features/golden/matcher/match-golden.js";
import { fileStem } from "./features/golden/store/manifest.js";

/** The options of `toMatchGolden`. */
export interface GoldenOptions {
  /** Names the golden's file. The default comes from the test's name. */
  name?: string;
  /** Levels, out of 255, by which a channel may differ. The default is 0 on the platform that recorded the golden. */
  tolerance?: number;
}

// vitest's assertions extend Chai's. Its own interfaces have other type parameters from one version to the next, and
// a merged interface would have to repeat them.
declare global {
  namespace Chai {
    interface Assertion {
      /** Compares a frame from `still` or `frames`, its state and its pixels, with the one that is recorded. */
      toMatchGolden(nameOrOptions?: string | GoldenOptions): Promise<void>;
    }
  }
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
    const frame = readFrame("toMatchGolden", received);
    const options = readOptions("toMatchGolden", given);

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

    const outcome = await matchGolden({
      ...frame,
      testPath,
      name: options.name ?? currentTestName,
      stem,
      // `snapshotUpdateState` gives the same, but only from vitest 4.
      update: Reflect.get(snapshotState, "_updateSnapshot") as UpdateMode,
      accept: "vitest --update",
      tolerance: options.tolerance,
    });
    snapshotState[outcome.kind].increment(test);
    return { pass: outcome.kind !== "unmatched", message: () => ("message" in outcome ? outcome.message : "") };
  },
});
