import { basename, dirname } from "node:path";

export const SCENE_EXTENSION = /\.([cm]?[jt]s|html?)$/i;

/** Names that say nothing of what a file or a folder holds. */
const GENERIC = /^(index|sketch|main|scene|script|app|src|public)$/i;

/** Whether a `<scene>` argument is a path, and not a built-in name. */
export const isScenePath = (scene: string): boolean =>
  SCENE_EXTENSION.test(scene.trim()) || /[\\/]|^\.\.?$/.test(scene.trim());

/** A file's name without its folder or extension, even a generic one. 0.1.0 named outputs and goldens so. */
export const plainStem = (path: string): string => basename(path.trim()).replace(SCENE_EXTENSION, "");

/** What a scene is called, by its path: `rain` for rain.ts, and for rain/index.ts. Only folders in `path` count. */
export function sceneStem(path: string): string {
  for (let at = path.trim(); !/^\.{0,2}$/.test(basename(at)); at = dirname(at)) {
    if (!GENERIC.test(plainStem(at))) return plainStem(at);
  }
  return plainStem(path);
}

/** The name of a loaded scene's outputs. */
export const outputName = ({ name, path }: { name: string; path: string | null }): string => sceneStem(path ?? name);
