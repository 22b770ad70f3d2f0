import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { MotionsimError } from "../../base/errors.js";
import { type LoadedScene, loadScene, type Outliner } from "../../render/load-scene.js";
import { compileScene } from "../../scene/load.js";
import type { SceneSource } from "../../scene/source.js";
import type { ChunkJob } from "./chunk-job.js";

/** What a worker needs to find its own copy of a scene. */
export async function describeFile({ path }: SceneSource): Promise<ChunkJob["file"]> {
  return path === null
    ? null
    : { path: path.split(sep).slice(1).filter(Boolean), hash: (await compileScene(path)).hash };
}

function isFileUnder(root: string, path: string): boolean {
  try {
    const way = relative(root, realpathSync(path));
    return way.split(sep)[0] !== ".." && !isAbsolute(way) && statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The project may be anywhere on each machine, so any ending of the sender's path may be the one under `root`. */
async function findFile(root: string, { path, hash }: NonNullable<ChunkJob["file"]>): Promise<string> {
  const candidates = path.map((_, from) => join(root, ...path.slice(from))).filter((file) => isFileUnder(root, file));
  for (const file of candidates) {
    // Compiling runs nothing, so a job cannot start a script by naming it.
    if ((await compileScene(file).catch(() => undefined))?.hash === hash) return file;
  }
  throw new MotionsimError(
    candidates.length
      ? `${candidates[0]} is not the scene that the job was made from: the hash of its sources differs.`
      : `There is no ${path.at(-1)} under ${root}, where the worker was started.`,
  );
}

/** Loads the scene of a job: a built-in one, or one under `root`, and only if its content hash is the recipe's. */
export async function findScene(
  root: string,
  { recipes, file, timeLimit }: Omit<ChunkJob, "chunk">,
  pool: Outliner,
): Promise<LoadedScene> {
  const { name, hash } = recipes[0].scene;
  const scene = await loadScene(file ? await findFile(root, file) : name, pool, { timeLimit }, root);
  if (scene.source.hash === hash) return scene;
  throw new MotionsimError(
    `The worker's ${name} has the content hash ${scene.source.hash}, but the job's has ${hash}.`,
  );
}
