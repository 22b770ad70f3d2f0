import { MotionsimError, matchName, UsageError } from "../../base/errors.js";
import { type LoadedScene, loadScene, type Outliner } from "../../render/load-scene.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import { resolveOutput } from "../../render/recipe/resolve-output.js";
import { frameAt } from "../../render/recipe/resolve-spec.js";
import { builtinScenes } from "../../scene/load.js";
import { isScenePath } from "../../scene/name.js";
import type { SceneSource } from "../../scene/source.js";
import { forEntry, type GoldenEntry, type Project } from "../project/project.js";
import { entryName, selectEntries } from "../project/select.js";
import { fileStem, type Golden, type Manifest } from "./manifest.js";

/** An entry of the project file, ready to draw. */
export interface PlannedEntry {
  entry: GoldenEntry;
  name: string;
  source: SceneSource;
  recipe: Recipe;
  /** In order. */
  frames: { frame: number; file: string }[];
}

export interface Plan {
  entries: PlannedEntry[];
  /** The recorded files that the project file no longer names. Under a filter, only those of the entries that it picks. */
  stale(manifest: Manifest): string[];
}

/** Only the name of a built-in scene is corrected: it is typed in any case, and it names files. */
const nameOf = (entry: GoldenEntry): Promise<string> =>
  forEntry(
    entry,
    () =>
      entry.name || (isScenePath(entry.scene) ? entryName(entry) : matchName("scene", entry.scene, builtinScenes())),
  );

async function planEntry(entry: GoldenEntry, name: string, scene: LoadedScene, folder: string): Promise<PlannedEntry> {
  const recipeAt = async (frame: number) =>
    (await resolveOutput(scene, { ...entry.options, format: "still", frames: 1, start: { frame } }, folder)).recipe;
  const { fps } = await recipeAt(0);
  const numbers = [...new Set(entry.at.map((when) => frameAt(when, fps)))].sort((a, b) => a - b);
  const frames = numbers.map((frame) => ({ frame, file: `${fileStem(name)}-${String(frame).padStart(6, "0")}.png` }));
  // The last frame's, so that the limits are checked for all.
  return { entry, name, source: scene.source, recipe: await recipeAt(numbers[numbers.length - 1]), frames };
}

function claimFiles(entries: PlannedEntry[]): Set<string> {
  const owners = new Map<string, GoldenEntry>();
  for (const { entry, frames } of entries) {
    for (const { file } of frames) {
      const owner = owners.get(file);
      const advice = "Give one of them a name of its own.";
      if (owner)
        throw new UsageError(`${entry.place}: This entry and the one at ${owner.place} would share ${file}. ${advice}`);
      owners.set(file, entry);
    }
  }
  return new Set(owners.keys());
}

/** Loads the scenes of the entries that `filters` pick, and names their files. */
export async function planGoldens(
  project: Project,
  pool: Outliner,
  { filters, signal }: { filters: readonly string[]; signal?: AbortSignal },
): Promise<Plan> {
  const { goldens, folder } = project;
  if (!goldens.length) {
    throw new MotionsimError(
      `${project.name} lists no goldens. Add some, as in: goldens: [{ scene: snow, at: [0, 60] }]`,
    );
  }
  const names = new Map<GoldenEntry, string>();
  for (const entry of goldens) names.set(entry, await nameOf(entry));
  const stemOf = (entry: GoldenEntry) => fileStem(names.get(entry) as string);
  const picked = selectEntries(goldens, filters);
  const stems = new Set(picked.map(stemOf));

  const scenes = new Map<string, LoadedScene>();
  const planned: PlannedEntry[] = [];
  // An entry that the filter leaves out may still claim a file of one that it picks.
  for (const entry of goldens.filter((entry) => stems.has(stemOf(entry)))) {
    await forEntry(entry, async () => {
      const scene =
        scenes.get(entry.scene) ??
        (await loadScene(entry.scene, pool, { signal, timeLimit: entry.options.timeLimit }, folder));
      scenes.set(entry.scene, scene);
      planned.push(await planEntry(entry, names.get(entry) as string, scene, folder));
    });
  }
  const claimed = claimFiles(planned);
  const isCovered = ({ name }: Golden) => !filters.length || stems.has(fileStem(name));
  return {
    entries: planned.filter(({ entry }) => picked.includes(entry)),
    stale: (manifest) =>
      [...manifest].filter(([file, golden]) => !claimed.has(file) && isCovered(golden)).map(([file]) => file),
  };
}
