import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SceneError } from "../../base/errors.js";
import { captureFrames, recordCapture } from "./capture.js";
import { isCurrent } from "./compare.js";
import type { Golden, Manifest } from "./manifest.js";
import type { PlannedEntry } from "./plan.js";
import { checkFrame, type Folders, type FrameResult } from "./report/evidence.js";

/** One entry's work, for a thread. */
export interface EntryTask extends PlannedEntry {
  /** What is recorded for its frames. */
  recorded: Manifest;
}

export const entryTask = (planned: PlannedEntry, manifest: Manifest): EntryTask => ({
  ...planned,
  recorded: new Map(
    planned.frames.flatMap(({ file }) => (manifest.has(file) ? [[file, manifest.get(file) as Golden]] : [])),
  ),
});

async function* capturesOf({ source, recipe, frames, entry, recorded }: EntryTask) {
  const numbers = frames.map(({ frame }) => frame);
  let index = 0;
  for await (const capture of captureFrames(source, recipe, numbers, entry.options.timeLimit)) {
    const { file } = frames[index++];
    yield { capture, file, golden: recorded.get(file) };
  }
}

/** Compares an entry's frames. If its scene fails, so do the frames that it did not reach. */
export async function checkEntry(task: EntryTask & Folders): Promise<FrameResult[]> {
  const results: FrameResult[] = [];
  try {
    for await (const { capture, file, golden } of capturesOf(task)) {
      results.push(checkFrame(capture, file, golden, task, task.entry.tolerance));
    }
  } catch (error) {
    if (!(error instanceof SceneError)) throw error;
    for (const left of task.frames.slice(results.length))
      results.push({ ...left, status: "error", message: error.message });
  }
  return results;
}

/** Writes the frames that have to be recorded into `staging`, and returns their records. */
export async function recordEntry(
  task: EntryTask & { goldenDir: string; staging: string; force: boolean },
): Promise<Manifest> {
  const records: Manifest = new Map();
  for await (const { capture, file, golden } of capturesOf(task)) {
    if (!task.force && isCurrent(capture, golden, join(task.goldenDir, file), task.entry.tolerance)) continue;
    const record = recordCapture(task.name, capture);
    writeFileSync(join(task.staging, file), record.png);
    records.set(file, record.golden);
  }
  return records;
}
