import { join, resolve } from "node:path";
import { type Pool, withPool } from "../../render/pool/pool.js";
import type { Project } from "../project/project.js";
import { entryTask } from "./entry-tasks.js";
import type { GoldenTasks } from "./golden-worker.js";
import { planGoldens } from "./plan.js";
import { clearEvidence, DEFAULT_REPORT_DIR, REPORT_FILE } from "./report/evidence.js";
import { writeReport } from "./report/report.js";
import { type CheckResult, describeEntry, sumUp } from "./results.js";
import { type GoldenContext, runEntries } from "./run-entries.js";
import { readRecorded } from "./store.js";

export interface CheckContext extends GoldenContext {
  /** In place of every entry's own. */
  tolerance?: number;
  reportDir?: string;
}

/** Draws a project's golden frames and compares them with those recorded. It never writes to the goldens. */
export function checkGoldens(project: Project, controls: CheckContext): Promise<CheckResult> {
  const { goldenDir } = project;
  const reportDir = resolve(controls.reportDir ?? join(project.folder, DEFAULT_REPORT_DIR));
  return withPool(
    "golden-worker",
    { jobs: controls.jobs ?? project.defaults.jobs },
    async (pool: Pool<GoldenTasks>) => {
      const plan = await planGoldens(project, pool, controls);
      // Damage does not stop the check: every frame fails, and is left on disk like any other that does.
      const { manifest, damage } = readRecorded(goldenDir);
      clearEvidence(reportDir);
      const entries = await runEntries(plan.entries, controls, async (planned) => {
        const entry = { ...planned.entry, tolerance: controls.tolerance ?? planned.entry.tolerance };
        const task = { ...entryTask(planned, manifest), entry, goldenDir, reportDir, damage };
        const frames = await pool.run("checkEntry", task, controls.signal);
        return describeEntry(planned.name, entry.scene, frames);
      });
      const result = sumUp(entries, plan.stale(manifest));
      if (result.ok) return result;
      const report = join(reportDir, REPORT_FILE);
      writeReport(report, result);
      return { ...result, report };
    },
  );
}
