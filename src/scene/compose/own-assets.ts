import type { LoadedAssets } from "../../raster/assets.js";
import type { SceneHost } from "../../sim/host.js";
import type { Scene } from "../../sim/scene.js";
import { assetsOf } from "../assets.js";
import type { SceneSource } from "../source.js";

/** The assets of one of a render's scenes. */
export interface OwnAssets {
  /** Under the names that the scene gave them. */
  load(): LoadedAssets;
  /** The name that one of them has in the whole render. */
  fullName(name: string): string;
}

/**
 * Finds the assets of the scene `root`, or of one that it holds. A held scene's are in `source.assets` under names that
 * start with the number of its call to `defineScene`.
 */
export function ownAssets(source: SceneSource, host: SceneHost, root: Scene, scene: Scene): OwnAssets {
  const index = host.definedAssets.findIndex(({ assets }) => assets === scene.assets);
  const prefix = `${index}/`;
  const assets = source.assets.flatMap((file) =>
    file.name.startsWith(prefix) ? [{ ...file, name: file.name.slice(prefix.length) }] : [],
  );
  if (assets.length > 0) return { load: () => assetsOf({ ...source, assets }), fullName: (name) => prefix + name };
  if (Object.entries(scene.assets ?? {}).some(([name, path]) => root.assets?.[name] !== path)) {
    throw new Error("an embedded scene with assets must be made by defineScene, while its file loads");
  }
  return { load: () => assetsOf(source), fullName: (name) => name };
}
