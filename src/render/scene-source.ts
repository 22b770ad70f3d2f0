import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { packagePath } from "../package.js";
import type { AssetFile } from "../raster/assets.js";
import { matchName, UsageError } from "../sim/errors.js";
import type { SceneBundle } from "./bundle-scene.js";
import { isScenePath, SCENE_EXTENSION } from "./scene-name.js";
import { outlineScene, type SceneOutline } from "./scene-program.js";
import { shortHash } from "./short-hash.js";

/** A compiled scene as plain data, which can go to another thread. */
export interface SceneSource extends SceneBundle {
  /** A built-in name, or the file's name without its folder. */
  name: string;
  /** The absolute path of a user's scene; null for a built-in one. */
  path: string | null;
  assets: AssetFile[];
}

const ASSET_KINDS: [AssetFile["kind"], string[]][] = [
  ["image", [".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"]],
  ["font", [".ttf", ".otf", ".woff", ".woff2"]],
  ["sound", [".wav", ".mp3", ".ogg", ".opus", ".flac", ".m4a"]],
];

export const builtinScenes = (): string[] =>
  readdirSync(packagePath("dist/scenes"))
    .map((file) => basename(file, ".json"))
    .sort();

function findAsset(name: string, relativePath: string, scenePath: string): AssetFile {
  const path = resolve(dirname(scenePath), String(relativePath));
  const about = `${basename(scenePath)}: the asset "${name}"`;
  const [kind] = ASSET_KINDS.find(([, extensions]) => extensions.includes(extname(path).toLowerCase())) ?? [];
  if (!kind) throw new UsageError(`${about} must end in one of ${ASSET_KINDS.flatMap(([, ends]) => ends).join(" ")}`);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`${about} is missing: no file ${path}`);
  const bytes = readFileSync(path);
  // An SVG is text, whose line endings depend on who checked it out.
  const isText = extname(path).toLowerCase() === ".svg";
  return { name, kind, path, hash: shortHash(isText ? bytes.toString().replace(/\r\n?/g, "\n") : bytes) };
}

export interface LoadedScene extends SceneOutline {
  source: SceneSource;
}

/** Loads a built-in scene by name, or a user's by its path from `folder`. This runs the scene's top-level code. */
export async function loadScene(scene: string, folder = ".", timeLimit?: number): Promise<LoadedScene> {
  if (!isScenePath(scene)) {
    const name = matchName("scene", scene, builtinScenes());
    const bundle = JSON.parse(readFileSync(packagePath(`dist/scenes/${name}.json`), "utf8"));
    const source: SceneSource = { ...bundle, name, path: null, files: [], assets: [] };
    return { source, ...outlineScene(source) };
  }
  const typed = resolve(folder, scene.trim());
  if (!statSync(typed, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no scene file ${typed}`);
  if (!SCENE_EXTENSION.test(typed))
    throw new UsageError(`${scene} is not a scene: it must be a .ts, .js or .mjs file.`);
  const path = realpathSync(typed);
  const { bundleScene } = await import("./bundle-scene.js");
  const source: SceneSource = { ...(await bundleScene(path)), name: basename(path), path, assets: [] };
  const outline = outlineScene(source, timeLimit);
  source.assets = Object.entries(outline.assetPaths).map(([name, file]) => findAsset(name, file, path));
  source.hash = shortHash(JSON.stringify([source.hash, ...source.assets.map(({ name, hash }) => [name, hash])]));
  return { source, ...outline };
}
