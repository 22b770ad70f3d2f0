import { thisToolchain } from "../../render/recipe/stamp.js";
import { type Capture, type LiveCapture, specOfCapture } from "./capture.js";
import { type Change, sceneChanges, settingChanges, toolchainChanges } from "./changes.js";
import { type Sources, sourceChanges } from "./diagnosis/sources.js";
import { type StateChange, stateChanges } from "./diagnosis/state-changes.js";
import type { FirstDifference } from "./diagnosis/steps.js";
import { measureDifference, type PixelDifference } from "./difference.js";
import { hashImage, type Image } from "./image.js";
import { isUntouched, readExpected } from "./store/golden-file.js";
import type { Golden } from "./store/manifest.js";
import { drawsAlike } from "./toolchain.js";

/** Levels allowed on another platform. docs/golden.md says how both were measured. */
export const PLATFORM_TOLERANCE = 3;
/** The same where the state and the drawing calls are those recorded, so that only rounding can differ. */
export const ROUNDING_TOLERANCE = 24;

/** Of one frame. The rest are counted. */
const MOST_STATE_CHANGES = 50;

/**
 * - `simulation`: the state differs.
 * - `drawing`: the state is the same, and the pixels are not.
 * - `missing`: nothing is recorded.
 * - `damaged`: the golden's PNG or its manifest is not as it was recorded.
 * - `error`: the scene failed before it reached the frame.
 */
export type Status = "pass" | "simulation" | "drawing" | "missing" | "damaged" | "error";

/** What a comparison found. */
export interface Verdict {
  status: Status;
  /** Whole sentences. */
  message: string;
  /** The levels that were allowed. */
  tolerance?: number;
  /** Absent where the pixels are the same, or cannot be compared. */
  difference?: PixelDifference;
  stateHash?: { expected: string; actual: string };
  firstDifference?: FirstDifference;
  /** The first places where this frame's state differs, and how many there are in all. */
  stateChanges?: StateChange[];
  stateChangeCount?: number;
  /** Likely causes of a failure: what is not as it was at the recording. */
  changes?: Change[];
}

export interface Comparison extends Verdict {
  /** The golden's pixels, if they were needed and could be decoded. */
  expected?: Image;
}

/** Whether the state, the pixels and the file at `path` are all exactly as recorded. */
export const isExactMatch = (actual: Capture, golden: Golden, path: string): boolean =>
  actual.hash === golden.stateHash && hashImage(actual) === golden.pixelHash && isUntouched(path, golden);

function defaultTolerance(actual: LiveCapture, golden: Golden): number {
  if (drawsAlike(golden)) return 0;
  const isSameDrawing =
    actual.hash === golden.stateHash &&
    !!golden.callsHash &&
    actual.calls?.hash === golden.callsHash &&
    !settingChanges(golden.recipe, specOfCapture(actual)).length;
  return isSameDrawing ? ROUNDING_TOLERANCE : PLATFORM_TOLERANCE;
}

function describePixels(expected: Image, actual: Image, tolerance: number, difference?: PixelDifference): string {
  if (!difference)
    return `the size was ${expected.width}x${expected.height} and is now ${actual.width}x${actual.height}`;
  const { pixels, levels, box } = difference;
  if (!box) return levels ? `the pixels are within the tolerance of ${tolerance}` : "the pixels are the same";
  const amount = `${levels} level${levels === 1 ? "" : "s"}${tolerance ? ` (tolerance ${tolerance})` : ""}`;
  if (pixels === 1) return `1 pixel differs by ${amount}, at ${box.x}, ${box.y}`;
  return `${pixels} pixels differ by up to ${amount}, in ${box.width}x${box.height} at ${box.x}, ${box.y}`;
}

/** Compares a frame with the golden whose PNG is at `path`. Without `allowed`, the platform decides the tolerance. */
export function compareWithGolden(actual: LiveCapture, golden: Golden, path: string, allowed?: number): Comparison {
  const tolerance = allowed ?? defaultTolerance(actual, golden);
  const pass = { status: "pass", message: "It matches.", tolerance } as const;
  if (isExactMatch(actual, golden, path)) return pass;

  const { expected, fault } = readExpected(path, golden);
  const isSameSize = expected?.width === actual.width && expected.height === actual.height;
  const difference = isSameSize ? measureDifference(expected, actual, tolerance) : undefined;
  const found = { tolerance, expected, difference: difference?.levels ? difference : undefined };
  const pixels = () => describePixels(expected as Image, actual, tolerance, difference);
  const stateHash = { expected: golden.stateHash, actual: actual.hash };
  if (actual.hash !== golden.stateHash) {
    const message = fault ? `The simulation changed. Also, ${fault}` : `The simulation changed: ${pixels()}.`;
    return { status: "simulation", message, ...found, stateHash };
  }
  if (fault) return { status: "damaged", message: fault, ...found };
  if (difference?.pixels === 0) return { ...pass, ...found };
  return { status: "drawing", message: `Only the drawing changed: ${pixels()}.`, ...found, stateHash };
}

/** Adds to a changed simulation or drawing what differs in the state, and what has changed since the recording. */
export function explain(verdict: Verdict, actual: LiveCapture, golden: Golden, sources: Sources): Verdict {
  const spec = specOfCapture(actual);
  const files = golden.sources && sourceChanges(golden.sources, sources);
  const own = [...settingChanges(golden.recipe, spec), ...sceneChanges(golden.recipe, spec, files)];
  const explained = { ...verdict, changes: [...own, ...toolchainChanges(golden, thisToolchain())] };
  if (verdict.status === "drawing") {
    if (!verdict.difference || own.length || drawsAlike(golden)) return explained;
    const advice = "The scene is unchanged and the platform is another, so it may need a higher tolerance.";
    return { ...explained, message: `${verdict.message} ${advice}` };
  }
  if (golden.state === undefined) return explained;
  const all = stateChanges(golden.state, actual.state());
  return { ...explained, stateChanges: all.slice(0, MOST_STATE_CHANGES), stateChangeCount: all.length };
}

/**
 * Whether an update can leave a golden's picture as it is. On its own platform that takes the very same pixels; on
 * another, the same calls and pixels that pass, so that a team's machines do not take turns to rewrite the files.
 */
export function isCurrent(actual: LiveCapture, golden: Golden, path: string, allowed = Infinity): boolean {
  if (settingChanges(golden.recipe, specOfCapture(actual)).length) return false;
  const { calls } = actual;
  if (!drawsAlike(golden) && calls?.isPortable && golden.callsHash && calls.hash !== golden.callsHash) return false;
  const tolerance = Math.min(allowed, defaultTolerance(actual, golden));
  return compareWithGolden(actual, golden, path, tolerance).status === "pass";
}
