import { fingerprint } from "../base/hashes.js";
import { type LoadedAssets, loadAssets } from "../raster/assets.js";
import type { SceneSource } from "./source.js";

const loadedAssets = new Map<string, LoadedAssets>();

/** A scene's images and fonts, loaded once on each thread. */
export function assetsOf({ assets, fontPackages = [] }: SceneSource): LoadedAssets {
  const key = fingerprint([assets, fontPackages]);
  const loaded = loadedAssets.get(key) ?? loadAssets(assets, fontPackages);
  // One scene's at a time: a long-lived worker meets many.
  loadedAssets.clear();
  loadedAssets.set(key, loaded);
  return loaded;
}
