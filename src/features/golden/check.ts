import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf, UsageError } from "../../base/errors.js";
import { protectInputs } from "../../base/protect-inputs.js";
import { type Pool, withPool } from "../../render/pool/pool.js";
import { type Project, readProject } from "../project/project.js";
import type { GoldenTasks } from "./golden-worker.js";
import { planGoldens } from "./plan.js";
import { evidencePaths, oldEvidence, removeFiles } from "./report/evidence.js";
import { isJunit, writeJunit, writeStoppedJunit } from "./report/junit.js";
import { DEFAULT_REPORT_DIR, isReport, REPORT_FILE, writeStoppedReport } from "./report/page.js";
import { type CheckResult, describeEntry, sumUp } from "./results.js";
import { type GoldenContext, runEntries, updateCommand } from "./run-entries.js";
import { MANIFEST_FILE } from "./store/manifest.js";
import { readRecorded } from "./store/store.js";

export interface CheckContext extends GoldenContext {
  /** In place of every entry's own. */
  tolerance?: number;
  reportDir?: string;
  /** A file to write the outcome to, as JUnit XML. */
  junit?: string;
}

function checkTargets(reportDir: string, junit?: string): void {
  const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder(reportDir) === false) throw new UsageError(`The report needs a folder, and ${reportDir} is a file.`);
  if (junit && (isFolder(junit) || resolve(junit) === join(reportDir, REPORT_FILE))) {
    throw new UsageError(`--junit needs a file of its own, such as out/junit.xml, and not ${junit}.`);
  }
}

async function check(project: Project, reportDir: string, pool: Pool<GoldenTasks>, context: CheckContext) {
  const { goldenDir } = project;
  const { junit, signal } = context;
  // Damage does not stop the check: every frame fails, and is left on disk like any other that does.
  const { manifest, damage } = readRecorded(goldenDir);
  const plan = await planGoldens(project, manifest, pool, context);

  const report = join(reportDir, REPORT_FILE);
  const old = [...oldEvidence(reportDir), ...(isReport(report) ? [report] : [])];
  const files = plan.entries.flatMap(({ task }) => task.frames.map(({ file }) => file));
  const images = files.flatMap((file) => Object.values(evidencePaths(reportDir, file)));
  const goldens = [MANIFEST_FILE, ...manifest.keys()].map((file) => join(goldenDir, file));
  protectInputs([report, ...old, ...images, ...(junit ? [junit] : [])], [...plan.reads, ...goldens]);
  removeFiles(old);

  const entries = await runEntries(plan.entries, context, async (task, { scene }) => {
    const tolerance = context.tolerance ?? task.tolerance;
    const frames = await pool.run("checkEntry", { ...task, tolerance, reportDir, damage }, signal);
    // A damaged manifest can only be recorded whole.
    return describeEntry(task.name, scene, frames, () => updateCommand(project, damage ? undefined : task.name));
  });
  const result = { ...sumUp(project.name, entries), stale: plan.stale, unclaimed: plan.unclaimed };
  if (junit) writeJunit(junit, entries);
  if (result.ok) return result;
  const accept = updateCommand(project);
  (await import("./report/report.js")).writeReport(report, result);
  return { ...result, report, accept };
}

/**
 * Draws the golden frames of a project file, or of the default one, and compares them with those recorded. It never
 * writes to the goldens. If it stops early, the reports of an earlier check say so, and cannot be taken for this one's.
 */
export async function checkGoldens(config: string | undefined, context: CheckContext): Promise<CheckResult> {
  const reportDir = resolve(context.reportDir ?? join(dirname(config ?? "."), DEFAULT_REPORT_DIR));
  checkTargets(reportDir, context.junit);
  let name = config ?? "the project file";
  try {
    const project = readProject(config);
    name = project.name;
    const jobs = context.jobs ?? project.defaults.jobs;
    return await withPool("golden-worker", { jobs }, (pool: Pool<GoldenTasks>) =>
      check(project, reportDir, pool, context),
    );
  } catch (error) {
    // What the scenes read may not be known here, so only files of ours are replaced.
    const [report, { junit }] = [join(reportDir, REPORT_FILE), context];
    if (isReport(report)) writeStoppedReport(report, name, messageOf(error));
    if (junit && isJunit(junit)) writeStoppedJunit(junit, messageOf(error));
    throw error;
  }
}
