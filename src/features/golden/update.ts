import { existsSync } from "node:fs";
import { join } from "node:path";
import { MotionsimError } from "../../base/errors.js";
import { protectInputs } from "../../base/protect-inputs.js";
import { startPool } from "../../render/pool/pool.js";
import type { Project } from "../project/project.js";
import type { GoldenTasks } from "./golden-worker.js";
import { planGoldens } from "./plan.js";
import { RESULT_VERSION } from "./results.js";
import { type GoldenContext, runEntries } from "./run-entries.js";
import { MANIFEST_FILE, type Manifest } from "./store/manifest.js";
import { Ownership } from "./store/ownership.js";
import { GoldenUpdate, readRecorded } from "./store/store.js";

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
  /** Those of the unchanged files whose records in the manifest were brought up to date. */
  refreshed: string[];
  removed: string[];
  /** Recorded files that no entry names, and that were kept because they may be another project's. */
  unclaimed: string[];
}

function readOrStartAfresh(goldenDir: string, { filters, names, notify }: UpdateContext): Manifest {
  const { manifest, damage } = readRecorded(goldenDir);
  if (!damage) return manifest;
  if (filters.length || names?.length) throw new MotionsimError(`${damage} Restore it, or update without a filter.`);
  notify?.(`${damage} All frames are recorded again.`);
  return manifest;
}

/** Records a project's golden frames. Only those that changed are written, and none before all are drawn. */
export async function updateGoldens(project: Project, context: UpdateContext): Promise<UpdateResult> {
  const { goldenDir } = project;
  const { signal, notify, force = false, jobs = project.defaults.jobs } = context;
  const inFolder = (file: string) => join(goldenDir, file);
  const pool = startPool<GoldenTasks>("golden-worker", { jobs });
  let update: GoldenUpdate | undefined;
  try {
    const recorded = readOrStartAfresh(goldenDir, context);
    const { entries, reads, stale, unclaimed } = await planGoldens(project, recorded, pool, context);
    const files = entries.flatMap(({ task }) => task.frames.map(({ file }) => file));
    protectInputs([MANIFEST_FILE, ...files, ...stale].map(inFolder), reads);

    update = new GoldenUpdate(goldenDir);
    const ownership = new Ownership(project);
    const shared = { staging: update.staging, force, project: ownership.project };
    const staged = await runEntries(entries, context, (task) =>
      pool.run("recordEntry", { ...task, ...shared }, signal),
    );
    signal?.throwIfAborted();
    const records = new Map(staged.flatMap(({ records }) => [...records]));
    const redrawn = new Set(staged.flatMap(({ redrawn }) => redrawn));
    for (const [file, golden] of recorded) {
      if (!records.has(file) || ownership.ownerOf(golden) !== "another") continue;
      if (redrawn.has(file)) throw ownership.clash(file, golden);
      records.delete(file);
    }
    update.commit(recorded, records, stale);

    const spared = stale.filter((file) => existsSync(inFolder(file)));
    for (const file of spared)
      notify?.(`${file} is no golden any more. It was kept, since it is not as it was recorded.`);
    const unchanged = files.filter((file) => !redrawn.has(file));
    return {
      version: RESULT_VERSION,
      folder: goldenDir,
      added: files.filter((file) => !recorded.has(file)),
      changed: files.filter((file) => recorded.has(file) && redrawn.has(file)),
      unchanged,
      refreshed: unchanged.filter((file) => records.has(file)),
      removed: stale.filter((file) => !spared.includes(file)),
      unclaimed,
    };
  } finally {
    await pool.close();
    // Only now have the workers stopped writing there.
    update?.close();
  }
}
