import { existsSync } from "node:fs";
import { commandLine, pathArgument } from "../../base/command-line.js";
import { looseName, UsageError, unknownName } from "../../base/errors.js";
import type { RunContext } from "../../base/run-context.js";
import { isScenePath } from "../../scene/name.js";
import { PROJECT_FILES } from "../project/fields.js";
import { forEntry, type GoldenEntry, type Project } from "../project/project.js";
import { entryName, selectEntries } from "../project/select.js";
import type { EntryTask } from "./entry-tasks.js";

/** What `golden check` and `golden update` both take. */
export interface GoldenContext extends RunContext {
  /** Scenes or entries' names. Without these and `names`, all entries are picked. */
  filters: readonly string[];
  /** Entries' names alone, which pick no other entry of the same scene. */
  names?: readonly string[];
  jobs?: number;
}

export function pickEntries(goldens: GoldenEntry[], { filters, names = [] }: GoldenContext): GoldenEntry[] {
  const filtered = filters.length || !names.length ? selectEntries(goldens, filters) : [];
  const named = names.flatMap((name) => {
    const entries = goldens.filter((entry) => looseName(entryName(entry)) === looseName(name));
    if (entries.length) return entries;
    throw new UsageError(unknownName("entry", name, goldens.map(entryName)));
  });
  return goldens.filter((entry) => filtered.includes(entry) || named.includes(entry));
}

/** The command that records one entry and no other, or all of them. */
export function updateCommand({ name: path, goldens }: Project, name?: string): string {
  const config = PROJECT_FILES.find((file) => existsSync(file)) === path ? [] : ["--config", pathArgument(path)];
  if (name === undefined) return commandLine("golden", "update", ...config);
  const isPlainFilter =
    !name.startsWith("-") &&
    !isScenePath(name) &&
    selectEntries(goldens, [name]).every((entry) => looseName(entryName(entry)) === looseName(name));
  return commandLine("golden", "update", isPlainFilter ? name : `--name=${name}`, ...config);
}

/** Starts `work` on all entries, and gives the results in their order. */
export function runEntries<Result>(
  entries: { entry: GoldenEntry; task: EntryTask }[],
  { onProgress }: GoldenContext,
  work: (task: EntryTask, entry: GoldenEntry) => Promise<Result>,
): Promise<Result[]> {
  const total = entries.reduce((sum, { task }) => sum + task.frames.length, 0);
  let done = 0;
  onProgress?.({ done, total });
  return Promise.all(
    entries.map(async ({ entry, task }) => {
      const result = await forEntry(entry, () => work(task, entry));
      done += task.frames.length;
      onProgress?.({ done, total });
      return result;
    }),
  );
}
