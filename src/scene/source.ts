import type { AssetFile } from "../raster/assets.js";
import type { SceneBundle } from "./bundle.js";
import type { PageSource } from "./page/page-source.js";

/** A compiled scene as plain data, which can go to another thread. */
export interface SceneSource extends SceneBundle {
  /** A built-in name, or the file's name without its folder. */
  name: string;
  /** The absolute path of a user's scene; null for a built-in one. */
  path: string | null;
  assets: AssetFile[];
  /** Only for a page or a sketch. */
  page?: PageSource;
}
