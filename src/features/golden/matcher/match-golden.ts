import { basename, dirname, join, relative, resolve } from "node:path";
import { protectInputs } from "../../../base/protect-inputs.js";
import { type Pool, withPool } from "../../../render/pool/pool.js";
import { filesRead } from "../../../render/recipe/resolve-output.js";
import type { Capture } from "../capture.js";
import { isExactMatch } from "../compare.js";
import type { EntryTask } from "../entry-tasks.js";
import type { GoldenTasks } from "../golden-worker.js";
import { evidencePaths, oldEvidence, removeFiles } from "../report/evidence.js";
import { DEFAULT_REPORT_DIR, isReport } from "../report/page.js";
import { writeReport } from "../report/report.js";
import { describeEntry, failureLines, sumUp } from "../results.js";
import { GoldenUpdate, readRecorded } from "../store/store.js";
import type { Origin } from "./origin.js";

/** What a test run may record: every frame that differs, only those without a golden, or none, as in CI. */
export type UpdateMode = "all" | "new" | "none";

/** One assertion in a test. */
export interface Match extends Origin {
  frame: Capture;
  testPath: string;
  name: string;
  /** The golden's file name, without its ending. */
  stem: string;
  update: UpdateMode;
  /** The command that runs the tests with `update` as `all`. */
  accept: string;
  tolerance?: number;
}

export type Outcome = { kind: "added" | "updated" | "matched" } | { kind: "unmatched"; message: string };

const onWorker = <Result>(work: (pool: Pool<GoldenTasks>) => Promise<Result>) => withPool("golden-worker", 1, work);

/** Returns whether there was anything to store. */
async function record(task: EntryTask): Promise<boolean> {
  const update = new GoldenUpdate(task.goldenDir);
  try {
    const { staging } = update;
    const { records } = await onWorker((pool) => pool.run("recordEntry", { ...task, staging, force: false }));
    // Read again, with no turn of the loop before it is written: other tests of the file may have recorded meanwhile.
    update.commit(readRecorded(task.goldenDir).manifest, records);
    return records.size > 0;
  } finally {
    update.close();
  }
}

/** Compares a frame with its golden, or records it. Each test file has a folder and a manifest of its own. */
export async function matchGolden(match: Match): Promise<Outcome> {
  const { frame, testPath, name, stem, update, tolerance, source, timeLimit } = match;
  const goldenDir = join(dirname(testPath), "__goldens__", basename(testPath));
  const testName = relative(".", testPath);
  const reportDir = resolve(DEFAULT_REPORT_DIR, testName.replaceAll("..", "_").replace(":", ""));
  const file = `${stem}.png`;
  const [path, report] = [join(goldenDir, file), join(reportDir, `${stem}.html`)];
  protectInputs([path, report, ...Object.values(evidencePaths(reportDir, file))], filesRead(source));
  removeFiles([...oldEvidence(reportDir, file), ...(isReport(report) ? [report] : [])]);

  const { manifest, damage } = readRecorded(goldenDir);
  const golden = manifest.get(file);
  if (update !== "all" && golden && isExactMatch(frame, golden, path)) return { kind: "matched" };

  const frames = [{ frame: frame.frame, file, golden }];
  const task = { name, source, timeLimit, recipe: frame.recipe, frames, goldenDir, tolerance, given: frame };
  if (update === "all" || (update === "new" && !golden && !damage)) {
    return { kind: (await record(task)) ? (golden ? "updated" : "added") : "matched" };
  }
  const [result] = await onWorker((pool) => pool.run("checkEntry", { ...task, reportDir, damage }));
  if (result.status === "pass") return { kind: "matched" };
  const entry = describeEntry(name, frame.recipe.scene.name, [result], () => match.accept);
  writeReport(report, sumUp(testName, [entry]));
  const advice = [`See ${report}`, `If the new frame is right, record it with: ${match.accept}`];
  return { kind: "unmatched", message: [`Golden ${file}`, ...failureLines(entry, result), ...advice].join("\n") };
}
