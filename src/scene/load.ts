import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { looseName, matchName, UsageError } from "../base/errors.js";
import { packagePath } from "../base/package.js";
import { readText } from "../base/text.js";
import { isScenePath, SCENE_EXTENSION } from "./name.js";
import type { SceneSource } from "./source.js";

export const builtinScenes = (): string[] =>
  readdirSync(packagePath("dist/scenes"))
    .map((file) => basename(file, ".json"))
    .sort();

/** What a folder stands for, in order of preference. */
const FOLDER_ENTRIES = ["index.html", "sketch.js", "index.ts", "index.js", "index.mjs"];

/** Holds for every sketch, and for few scenes, which then need not be parsed twice. */
const MAY_BE_SKETCH = /\b(setup|createCanvas|p5|getContext)\b|\bfunction\s+draw\s*\(\s*\)/;

/** The real path of the file that a `<scene>` argument names, which may be by its folder. */
function findSceneFile(scene: string, folder: string): string {
  const typed = resolve(folder, scene.trim());
  const stats = statSync(typed, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    const entry = FOLDER_ENTRIES.map((name) => join(typed, name)).find((path) => existsSync(path));
    if (entry) return realpathSync(entry);
    throw new UsageError(`There is no scene file in ${typed}. A folder needs one of ${FOLDER_ENTRIES.join(", ")}.`);
  }
  if (!stats?.isFile()) throw new UsageError(`There is no scene file ${typed}`);
  if (SCENE_EXTENSION.test(typed)) return realpathSync(typed);
  throw new UsageError(`${scene} is not a scene: it must be a .ts, .js, .mjs or .html file.`);
}

async function isPage(path: string): Promise<boolean> {
  if (/\.html?$/i.test(path)) return true;
  const code = /\.m?js$/i.test(path) ? readText(path) : "";
  return MAY_BE_SKETCH.test(code) && (await import("./page/compile/sketch.js")).isSketch(code, path);
}

/** Compiles a built-in scene by name, or a user's scene or page by its path from `folder`. None of its code runs. */
export async function compileScene(scene: string, folder = "."): Promise<SceneSource> {
  if (!isScenePath(scene)) {
    const names = builtinScenes();
    const isFolder = FOLDER_ENTRIES.some((name) => existsSync(resolve(folder, scene, name)));
    if (isFolder && !names.some((name) => looseName(name) === looseName(scene))) {
      throw new UsageError(`There is no built-in scene ${JSON.stringify(scene)}. For the folder, write ./${scene}`);
    }
    const name = matchName("scene", scene, names);
    const bundle = JSON.parse(readFileSync(packagePath(`dist/scenes/${name}.json`), "utf8"));
    return { ...bundle, name, path: null, files: [], assets: [] };
  }
  const path = findSceneFile(scene, folder);
  if (await isPage(path)) return (await import("./page/compile/compile-page.js")).compilePage(path);
  const { bundleScene } = await import("./bundle.js");
  return { ...(await bundleScene(path)), name: basename(path), path, assets: [] };
}
