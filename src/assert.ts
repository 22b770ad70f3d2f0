import { AssertionError } from "node:assert";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fingerprint } from "./base/hashes.js";
import { specOfCapture } from "./features/golden/capture.js";
import { readFrame, readOptions } from "./features/golden/matcher/arguments.js";
import { matchGolden, type UpdateMode } from "./features/golden/matcher/match-golden.js";
import { fileStem } from "./features/golden/store/manifest.js";
import type { Frame } from "./render/frames/frame.js";

/** The options of `assertGolden`. */
export interface AssertGoldenOptions {
  /** Names the golden's file. */
  name: string;
  /** Levels, out of 255, by which a channel may differ. The default is 0 on the platform that recorded the golden. */
  tolerance?: number;
  /** The path or `file:` URL of the test file that the goldens lie beside. Default: the file that calls `assertGolden`. */
  testFile?: string | URL;
}

const UPDATE_VARIABLE = "MOTIONSIM_UPDATE_GOLDENS";

/** What jest, or another runner with its global `expect`, says of the running test. */
type RunnerState = { testPath?: string; snapshotState?: { _updateSnapshot?: UpdateMode } };
const runnerState = (): RunnerState => Reflect.get(globalThis, "expect")?.getState?.() ?? {};

const isSet = (name: string) => !["", "0", "false"].includes(process.env[name]?.trim().toLowerCase() ?? "");

function updateMode({ snapshotState }: RunnerState): UpdateMode {
  if (isSet(UPDATE_VARIABLE)) return "all";
  return snapshotState?._updateSnapshot ?? (isSet("CI") ? "none" : "new");
}

function callerFile(): string {
  const holder = { stack: "" };
  Error.captureStackTrace(holder, assertGolden);
  const [, inBrackets, bare] = /^\s+at (?:.*? \((.+):\d+:\d+\)|(.+):\d+:\d+)$/m.exec(holder.stack) ?? [];
  const file = inBrackets ?? bare;
  if (file && !file.startsWith("node:")) return file;
  throw new TypeError("assertGolden cannot tell which file called it. Pass { name, testFile: import.meta.url }.");
}

/** The frame that each golden has been compared with in this process. */
const frames = new Map<string, string>();

/**
 * Compares a frame from `still` or `frames`, its state and its pixels, with the one that is recorded, and rejects if
 * they differ. It works under any test runner. A frame without a golden is recorded, except in CI.
 */
export async function assertGolden(frame: Frame, nameOrOptions: string | AssertGoldenOptions): Promise<void> {
  const given = readFrame("assertGolden", frame);
  const { name, tolerance, testFile } = readOptions("assertGolden", nameOrOptions, ["testFile"]);
  if (typeof name !== "string" || !name.trim()) {
    throw new TypeError(`assertGolden needs a name for the golden, as in assertGolden(frame, "rain").`);
  }
  const runner = runnerState();
  const file = String(testFile ?? runner.testPath ?? callerFile());
  const testPath = file.startsWith("file:") ? fileURLToPath(file) : resolve(file);
  const stem = fileStem(name);
  const [key, identity] = [`${testPath} ${stem}`, fingerprint([specOfCapture(given.frame), given.frame.frame])];
  if ((frames.get(key) ?? identity) !== identity) {
    throw new Error(`Two frames would share the golden ${stem}.png. Give one another name.`);
  }
  frames.set(key, identity);

  const accept = `${UPDATE_VARIABLE}=1 npm test`;
  const outcome = await matchGolden({ ...given, testPath, name, stem, tolerance, update: updateMode(runner), accept });
  if (outcome.kind === "unmatched") throw new AssertionError({ message: outcome.message, stackStartFn: assertGolden });
}
