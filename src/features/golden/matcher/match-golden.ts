import { rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type Capture, recordCapture } from "../capture.js";
import { isCurrent } from "../compare.js";
import type { Manifest } from "../manifest.js";
import { checkFrame, DEFAULT_REPORT_DIR } from "../report/evidence.js";
import { writeReport } from "../report/report.js";
import { causesOf, describeEntry, sumUp } from "../results.js";
import { GoldenUpdate, readRecorded } from "../store.js";

/** One `toMatchGolden` assertion. */
export interface Match {
  frame: Capture;
  testPath: string;
  name: string;
  /** The golden's file name, without its ending. */
  stem: string;
  /** What vitest would write: `all` under `--update`, `none` in CI, and otherwise `new`. */
  update: "all" | "new" | "none";
  tolerance?: number;
}

export type Outcome = { kind: "added" | "updated" | "matched" } | { kind: "unmatched"; message: string };

function record(goldenDir: string, manifest: Manifest, file: string, { name, frame }: Match): void {
  const update = new GoldenUpdate(goldenDir);
  try {
    const { png, golden } = recordCapture(name, frame);
    writeFileSync(join(update.staging, file), png);
    update.commit(manifest, new Map([[file, golden]]));
  } finally {
    update.close();
  }
}

/**
 * Compares a frame with its golden, or records it. Each test file has a folder and a manifest of its own, and this
 * never yields, so tests that run at the same time cannot lose each other's records.
 */
export function matchGolden(match: Match): Outcome {
  const { frame, testPath, name, stem, update, tolerance } = match;
  const goldenDir = join(dirname(testPath), "__goldens__", basename(testPath));
  const reportDir = resolve(DEFAULT_REPORT_DIR, relative(".", testPath).replaceAll("..", "_").replace(":", ""));
  const file = `${stem}.png`;
  const report = join(reportDir, `${stem}.html`);
  for (const ending of ["html", "actual.png", "expected.png", "diff.png"])
    rmSync(join(reportDir, `${stem}.${ending}`), { force: true });

  const { manifest, damage } = readRecorded(goldenDir);
  const golden = manifest.get(file);
  const isNew = !golden && !damage;
  if (update === "all" ? !isCurrent(frame, golden, join(goldenDir, file), tolerance) : update === "new" && isNew) {
    record(goldenDir, manifest, file, match);
    return { kind: golden ? "updated" : "added" };
  }

  const result = checkFrame(frame, file, golden, { goldenDir, reportDir, damage }, tolerance);
  if (result.status === "pass") return { kind: "matched" };
  writeReport(report, sumUp([describeEntry(name, frame.recipe.scene.name, [result])]));
  const lines = [
    `Golden ${file}, frame ${frame.frame}: ${result.message}`,
    ...causesOf([result]).map((cause) => `Since the recording, ${cause}.`),
    `See ${report}`,
    "If the new frame is right, record it with: vitest --update",
  ];
  return { kind: "unmatched", message: lines.join("\n") };
}
