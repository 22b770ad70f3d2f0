import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Capture, goldenPng } from "../capture.js";
import { compareWithGolden, type Verdict } from "../compare.js";
import { drawDifference } from "../difference.js";
import { encodeQuickPng } from "../image.js";
import type { Golden } from "../manifest.js";

export const REPORT_FILE = "golden-report.html";
export const DEFAULT_REPORT_DIR = "out/golden";

/** The outcome for one golden frame. */
export interface FrameResult extends Verdict {
  frame: number;
  /** The golden's file name. */
  file: string;
  /** After a failure, the absolute paths of what it left. */
  images?: { actual: string; expected?: string; diff?: string };
}

/** Where goldens are, and where a failure's images go. */
export interface Folders {
  goldenDir: string;
  reportDir: string;
  /** What is wrong with the manifest, if it could not be read. */
  damage?: string;
}

/** Compares a frame with its golden, and on a failure writes the actual, expected and difference images. */
export function checkFrame(
  actual: Capture,
  file: string,
  golden: Golden | undefined,
  { goldenDir, reportDir, damage }: Folders,
  tolerance?: number,
): FrameResult {
  const { expected, ...verdict } = compareWithGolden(actual, golden, join(goldenDir, file), tolerance);
  const result: FrameResult = {
    frame: actual.frame,
    file,
    ...(damage ? { status: "damaged", message: damage } : verdict),
  };
  if (verdict.status === "pass") return result;

  mkdirSync(reportDir, { recursive: true });
  const pathOf = (kind: string) => join(reportDir, `${basename(file, ".png")}.${kind}.png`);
  writeFileSync(pathOf("actual"), goldenPng(actual));
  if (!expected) return { ...result, images: { actual: pathOf("actual") } };
  copyFileSync(join(goldenDir, file), pathOf("expected"));
  writeFileSync(pathOf("diff"), encodeQuickPng(drawDifference(expected, actual, verdict.tolerance ?? 0)));
  return { ...result, images: { actual: pathOf("actual"), expected: pathOf("expected"), diff: pathOf("diff") } };
}

/** Removes what an earlier failure left, and nothing else, so that it is not taken for this run's. */
export function clearEvidence(reportDir: string): void {
  for (const name of existsSync(reportDir) ? readdirSync(reportDir) : []) {
    if (name === REPORT_FILE || /-\d{6}\.(actual|expected|diff)\.png$/.test(name)) rmSync(join(reportDir, name));
  }
}
