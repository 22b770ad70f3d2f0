import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { MotionsimError, matchName, UsageError } from "../../base/errors.js";
import { type LoadedScene, loadScene, type Outliner } from "../../render/load-scene.js";
import { filesRead, resolveOutput } from "../../render/recipe/resolve-output.js";
import { frameAt } from "../../render/recipe/resolve-spec.js";
import { builtinScenes } from "../../scene/load.js";
import { isScenePath, plainStem, sceneStem } from "../../scene/name.js";
import { forEntry, type GoldenEntry, type Project } from "../project/project.js";
import { entryName } from "../project/select.js";
import type { EntryTask } from "./entry-tasks.js";
import { type GoldenContext, pickEntries } from "./run-entries.js";
import { fileStem, type Manifest } from "./store/manifest.js";
import { Ownership } from "./store/ownership.js";

/** An entry of the project file, ready to draw. */
export interface PlannedEntry {
  entry: GoldenEntry;
  task: EntryTask;
}

export interface Plan {
  entries: PlannedEntry[];
  /** The project file, and the sources, assets and input scripts of the scenes that were loaded. */
  reads: string[];
  /** This project's recorded files that it no longer names. Under a filter, only those of the picked entries. */
  stale: string[];
  /** The same for files of no known project, which may be those of another in the same folder. */
  unclaimed: string[];
}

const fileName = (name: string, frame: number) => `${fileStem(name)}-${String(frame).padStart(6, "0")}.png`;

/** Only the name of a built-in scene is corrected: it is typed in any case, and it names files. */
const nameOf = (entry: GoldenEntry): Promise<string> =>
  forEntry(
    entry,
    () =>
      entry.name || (isScenePath(entry.scene) ? entryName(entry) : matchName("scene", entry.scene, builtinScenes())),
  );

/** A scene such as rain/index.ts is named after its folder. motionsim 0.1 recorded it under its file's name, "index". */
const formerStem = ({ name, scene }: GoldenEntry): string | undefined =>
  !name && plainStem(scene) !== sceneStem(scene) ? fileStem(plainStem(scene)) : undefined;

async function planEntry(entry: GoldenEntry, name: string, scene: LoadedScene, project: Project): Promise<EntryTask> {
  const { options, tolerance } = entry;
  const recipeAt = async (frame: number) =>
    (await resolveOutput(scene, { ...options, format: "still", frames: 1, start: { frame } }, project.folder)).recipe;
  const { fps } = await recipeAt(0);
  const numbers = [...new Set(entry.at.map((when) => frameAt(when, fps)))].sort((a, b) => a - b);
  const frames = numbers.map((frame) => ({ frame, file: fileName(name, frame) }));
  // The last frame's, so that the limits are checked for all.
  const recipe = await recipeAt(numbers[numbers.length - 1]);
  const { goldenDir } = project;
  return { name, source: scene.source, recipe, frames, goldenDir, tolerance, timeLimit: options.timeLimit };
}

function claimFiles(entries: PlannedEntry[]): Set<string> {
  const owners = new Map<string, GoldenEntry>();
  for (const { entry, task } of entries) {
    for (const { file } of task.frames) {
      const owner = owners.get(file);
      const advice = "Give one of them a name of its own.";
      if (owner)
        throw new UsageError(`${entry.place}: This entry and the one at ${owner.place} would share ${file}. ${advice}`);
      owners.set(file, entry);
    }
  }
  return new Set(owners.keys());
}

/** Gives frames the files that they were recorded in under a former name. Where scenes compete, the unchanged one has it. */
function claimFormerFiles(entries: PlannedEntry[], manifest: Manifest, claimed: Set<string>): void {
  for (const mayHaveChanged of [false, true]) {
    for (const { entry, task } of entries) {
      const former = formerStem(entry);
      if (!former) continue;
      for (const frame of task.frames.filter(({ file }) => !manifest.has(file))) {
        const file = fileName(former, frame.frame);
        const golden = manifest.get(file);
        if (!golden || claimed.has(file) || ![fileStem(task.name), former].includes(fileStem(golden.name))) continue;
        if (!mayHaveChanged && golden.recipe.scene.hash !== task.recipe.scene.hash) continue;
        claimed.add(file);
        frame.file = file;
      }
    }
  }
}

/** Loads the scenes of the entries that the filters pick, and finds their files and records. */
export async function planGoldens(
  project: Project,
  manifest: Manifest,
  pool: Outliner,
  context: GoldenContext,
): Promise<Plan> {
  const { goldens, folder, goldenDir } = project;
  if (!goldens.length) {
    throw new MotionsimError(
      `${project.name} lists no goldens. Add some, as in: goldens: [{ scene: snow, at: [0, 60] }]`,
    );
  }
  const names = new Map<GoldenEntry, string>();
  for (const entry of goldens) names.set(entry, await nameOf(entry));
  const recordedStems = new Set([...manifest.values()].map(({ name }) => fileStem(name)));
  const stemsOf = (entry: GoldenEntry) => {
    const former = formerStem(entry);
    return [fileStem(names.get(entry) as string), ...(former && recordedStems.has(former) ? [former] : [])];
  };
  const picked = pickEntries(goldens, context);
  const stems = new Set(picked.flatMap(stemsOf));

  const scenes = new Map<string, LoadedScene>();
  const planned: PlannedEntry[] = [];
  // An entry that the filter leaves out may still claim a file of one that it picks.
  for (const entry of goldens.filter((entry) => stemsOf(entry).some((stem) => stems.has(stem)))) {
    await forEntry(entry, async () => {
      const limits = { signal: context.signal, timeLimit: entry.options.timeLimit };
      const scene = scenes.get(entry.scene) ?? (await loadScene(entry.scene, pool, limits, folder));
      scenes.set(entry.scene, scene);
      planned.push({ entry, task: await planEntry(entry, names.get(entry) as string, scene, project) });
    });
  }
  const claimed = claimFiles(planned);
  claimFormerFiles(planned, manifest, claimed);
  for (const frame of planned.flatMap(({ task }) => task.frames)) frame.golden = manifest.get(frame.file);

  const plan: Plan = {
    entries: planned.filter(({ entry }) => picked.includes(entry)),
    reads: [
      resolve(project.name),
      ...planned.flatMap(({ entry, task }) => filesRead(task.source, entry.options, folder)),
    ],
    stale: [],
    unclaimed: [],
  };
  const ownership = new Ownership(project);
  const isFiltered = !!(context.filters.length || context.names?.length);
  for (const [file, golden] of manifest) {
    const owner = ownership.ownerOf(golden);
    if (claimed.has(file) || owner === "another" || (isFiltered && !stems.has(fileStem(golden.name)))) continue;
    plan[owner === "nobody" && existsSync(join(goldenDir, file)) ? "unclaimed" : "stale"].push(file);
  }
  return plan;
}
