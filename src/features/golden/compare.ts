import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { messageOf } from "../../base/errors.js";
import { thisToolchain } from "../../render/recipe/stamp.js";
import { type Capture, specOfCapture } from "./capture.js";
import { type Change, sceneChanges, settingChanges, toolchainChanges } from "./changes.js";
import { measureDifference, type PixelDifference } from "./difference.js";
import { decodePng, hashBytes, hashImage, type Image } from "./image.js";
import type { Golden } from "./manifest.js";
import { isThisRasterizer } from "./rasterizer.js";

/** Levels by which the rasterizer's pixels differ between platforms. docs/golden.md says how it was measured. */
export const PLATFORM_TOLERANCE = 3;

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
  /** A whole sentence. */
  message: string;
  /** The levels that were allowed. */
  tolerance?: number;
  /** Absent where the pixels are the same, or cannot be compared. */
  difference?: PixelDifference;
  stateHash?: { expected: string; actual: string };
  /** Likely causes of a failure: what is not as it was at the recording. */
  changes?: Change[];
}

export interface Comparison extends Verdict {
  /** The golden's pixels, if they were needed and could be decoded. */
  expected?: Image;
}

/** A golden's pixels, and what is wrong with its file. A file that was only compressed again is as good as the first. */
function readExpected(path: string, golden: Golden, file?: Buffer): { expected?: Image; fault?: string } {
  if (!file) return { fault: `${basename(path)} is in the manifest, but the file is missing.` };
  try {
    const expected = decodePng(file);
    if (hashImage(expected) === golden.pixelHash) return { expected };
    return { expected, fault: `${basename(path)} is not the image in the manifest: it was edited or replaced.` };
  } catch (error) {
    return { fault: `${basename(path)} is damaged: ${messageOf(error)}.` };
  }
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
export function compareWithGolden(
  actual: Capture,
  golden: Golden | undefined,
  path: string,
  allowed?: number,
): Comparison {
  if (!golden) return { status: "missing", message: "No golden is recorded." };
  const tolerance = allowed ?? (isThisRasterizer(golden) ? 0 : PLATFORM_TOLERANCE);
  const file = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  const isSameState = actual.hash === golden.stateHash;
  const pass = { status: "pass", message: "It matches.", tolerance } as const;
  if (isSameState && file && hashBytes(file) === golden.fileHash && hashImage(actual) === golden.pixelHash) return pass;

  const { expected, fault } = readExpected(path, golden, file);
  const isSameSize = expected?.width === actual.width && expected.height === actual.height;
  const difference = isSameSize ? measureDifference(expected, actual, tolerance) : undefined;
  const found = { tolerance, expected, difference: difference?.levels ? difference : undefined };
  if (fault || !expected) return { status: "damaged", message: fault as string, ...found };
  if (isSameState && difference?.pixels === 0) return { ...pass, ...found };

  const spec = specOfCapture(actual);
  const cause = isSameState ? "Only the drawing changed" : "The simulation changed";
  const ownChanges = [...settingChanges(golden.recipe, spec), ...sceneChanges(golden.recipe, spec)];
  const mayBePlatform = isSameState && difference && !ownChanges.length && !isThisRasterizer(golden);
  const advice = mayBePlatform
    ? " The scene is unchanged and the platform is another, so it may need a higher tolerance."
    : "";
  return {
    status: isSameState ? "drawing" : "simulation",
    message: `${cause}: ${describePixels(expected, actual, tolerance, difference)}.${advice}`,
    ...found,
    stateHash: { expected: golden.stateHash, actual: actual.hash },
    changes: [...ownChanges, ...toolchainChanges(golden, thisToolchain())],
  };
}

/**
 * Whether an update can leave a golden as it is. On its own platform that takes the very same pixels; on another,
 * pixels that pass, so that a team's machines do not take turns to rewrite the files.
 */
export function isCurrent(actual: Capture, golden: Golden | undefined, path: string, allowed?: number): boolean {
  if (!golden || settingChanges(golden.recipe, specOfCapture(actual)).length) return false;
  const tolerance = isThisRasterizer(golden) ? 0 : Math.min(allowed ?? Infinity, PLATFORM_TOLERANCE);
  return compareWithGolden(actual, golden, path, tolerance).status === "pass";
}
