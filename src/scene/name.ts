import { basename } from "node:path";

export const SCENE_EXTENSION = /\.[cm]?[jt]s$/i;

/** Whether a `<scene>` argument is a path, and not a built-in name. */
export const isScenePath = (scene: string): boolean => SCENE_EXTENSION.test(scene.trim()) || /[\\/]/.test(scene);

/** The scene's name without an extension, for naming outputs. */
export const sceneStem = (name: string): string => basename(name).replace(SCENE_EXTENSION, "");
