import { MotionsimError } from "../../base/errors.js";
import { type Pool, withPool } from "../../render/pool/pool.js";
import type { Project } from "../project/project.js";
import { entryTask } from "./entry-tasks.js";
import type { GoldenTasks } from "./golden-worker.js";
import type { Manifest } from "./manifest.js";
import { planGoldens } from "./plan.js";
import { RESULT_VERSION } from "./results.js";
import { type GoldenContext, runEntries } from "./run-entries.js";
import { GoldenUpdate, readRecorded } from "./store.js";

export interface UpdateContext extends GoldenContext {
  /** Record even the frames that match, which makes this machine their platform. */
  force?: boolean;
}

/** The outcome of an update, as `--json` prints it. The lists hold names of files in `folder`. */
export interface UpdateResult {
  version: typeof RESULT_VERSION;
  folder: string;
  added: string[];
  changed: string[];
  unchanged: string[];
  removed: string[];
}

function readOrStartAfresh(goldenDir: string, { filters, notify }: UpdateContext): Manifest {
  const { manifest, damage } = readRecorded(goldenDir);
  if (damage && filters.length) throw new MotionsimError(`${damage} Restore it, or update without a filter.`);
  if (damage) notify?.(`${damage} All frames are recorded again.`);
  return manifest;
}

/** Records a project's golden frames. Only those that changed are written, and none before all are drawn. */
export async function updateGoldens(project: Project, controls: UpdateContext): Promise<UpdateResult> {
  const { goldenDir } = project;
  const { signal, force = false } = controls;
  let update: GoldenUpdate | undefined;
  try {
    return await withPool(
      "golden-worker",
      { jobs: controls.jobs ?? project.defaults.jobs },
      async (pool: Pool<GoldenTasks>) => {
        const plan = await planGoldens(project, pool, controls);
        const recorded = readOrStartAfresh(goldenDir, controls);
        update = new GoldenUpdate(goldenDir);
        const { staging } = update;
        const staged = await runEntries(plan.entries, controls, (planned) =>
          pool.run("recordEntry", { ...entryTask(planned, recorded), goldenDir, staging, force }, signal),
        );
        signal?.throwIfAborted();
        const records = new Map(staged.flatMap((records) => [...records]));
        const removed = plan.stale(recorded);
        update.commit(recorded, records, removed);

        const files = plan.entries.flatMap(({ frames }) => frames.map(({ file }) => file));
        return {
          version: RESULT_VERSION,
          folder: goldenDir,
          added: files.filter((file) => !recorded.has(file)),
          changed: files.filter((file) => recorded.has(file) && records.has(file)),
          unchanged: files.filter((file) => !records.has(file)),
          removed,
        };
      },
    );
  } finally {
    // Only now have the threads stopped writing there.
    update?.close();
  }
}
