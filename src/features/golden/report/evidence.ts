import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Capture, goldenPng } from "../capture.js";
import type { Verdict } from "../compare.js";
import { drawDifference } from "../difference.js";
import { encodeQuickPng, type Image } from "../image.js";
import { hasGoldenStamp } from "../store/golden-file.js";
import { type Cluster, findClusters } from "./clusters.js";

/** The outcome for one golden frame. */
export interface FrameResult extends Verdict {
  frame: number;
  /** The golden's file name. */
  file: string;
  /** Where the pixels differ. */
  clusters?: Cluster[];
  /** After a failure, the absolute paths of what it left. */
  images?: { actual: string; expected?: string; diff?: string };
}

/** The images that a failure of the golden `file` may leave. */
export function evidencePaths(reportDir: string, file: string) {
  const pathOf = (kind: string) => join(reportDir, `${basename(file, ".png")}.${kind}.png`);
  return { actual: pathOf("actual"), expected: pathOf("expected"), diff: pathOf("diff") };
}

/** Writes a failed frame's actual image, and the expected one and the difference where the golden could be read. */
export function leaveEvidence(
  result: FrameResult,
  reportDir: string,
  actual: Capture,
  goldenPath: string,
  expected?: Image,
): FrameResult {
  const images = evidencePaths(reportDir, result.file);
  const { tolerance = 0, difference } = result;
  mkdirSync(reportDir, { recursive: true });
  writeFileSync(images.actual, goldenPng(actual));
  if (!expected) return { ...result, images: { actual: images.actual } };
  copyFileSync(goldenPath, images.expected);
  writeFileSync(images.diff, encodeQuickPng(drawDifference(expected, actual, tolerance)));
  return { ...result, images, clusters: difference?.pixels ? findClusters(expected, actual, tolerance) : undefined };
}

/** The images that earlier failures left, of one golden or of all. The stamp of an actual image shows that we wrote them. */
export function oldEvidence(reportDir: string, file?: string): string[] {
  const names = file || !existsSync(reportDir) ? [] : readdirSync(reportDir);
  const failed = names
    .filter((name) => /-\d{6,}\.actual\.png$/.test(name))
    .map((name) => basename(name, ".actual.png"));
  return (file ? [file] : failed)
    .map((name) => evidencePaths(reportDir, name))
    .flatMap((images) => (hasGoldenStamp(images.actual) ? Object.values(images) : []));
}

export function removeFiles(paths: string[]): void {
  for (const path of paths) rmSync(path, { force: true });
}
