import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { matchName, UsageError } from "../base/errors.js";
import { packagePath } from "../base/package.js";
import { isScenePath, SCENE_EXTENSION } from "./name.js";
import type { SceneSource } from "./source.js";

export const builtinScenes = (): string[] =>
  readdirSync(packagePath("dist/scenes"))
    .map((file) => basename(file, ".json"))
    .sort();

/** Compiles a built-in scene by name, or a user's by its path from `folder`. None of the scene's code runs. */
export async function compileScene(scene: string, folder = "."): Promise<SceneSource> {
  if (!isScenePath(scene)) {
    const name = matchName("scene", scene, builtinScenes());
    const bundle = JSON.parse(readFileSync(packagePath(`dist/scenes/${name}.json`), "utf8"));
    return { ...bundle, name, path: null, files: [], assets: [] };
  }
  const typed = resolve(folder, scene.trim());
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no scene file ${typed}`);
  if (!SCENE_EXTENSION.test(typed))
    throw new UsageError(`${scene} is not a scene: it must be a .ts, .js or .mjs file.`);
  const path = realpathSync(typed);
  const { bundleScene } = await import("./bundle.js");
  return { ...(await bundleScene(path)), name: basename(path), path, assets: [] };
}
