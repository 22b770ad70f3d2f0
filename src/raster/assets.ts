import { readFileSync } from "node:fs";
import { messageOf, UsageError } from "../base/errors.js";
import type { Picture } from "../sim/scene.js";
import { skia } from "./canvas.js";
import { decodeImage } from "./images/decode.js";
import type { FontFamilies } from "./text/fonts.js";

/** One of a scene's assets on disk. */
export interface AssetFile {
  name: string;
  kind: "image" | "font" | "sound";
  path: string;
  /** Of its contents. */
  hash: string;
}

export interface LoadedAssets {
  /** What scene code gets as `assets`. */
  values: Readonly<Record<string, Picture | string>>;
  fonts: FontFamilies;
}

export function loadAssets(files: readonly AssetFile[]): LoadedAssets {
  const values: Record<string, Picture | string> = {};
  const fonts = new Map<string, string>();
  for (const { name, kind, path, hash } of files) {
    values[name] = name;
    try {
      if (kind === "image") {
        values[name] = decodeImage(readFileSync(path));
      } else if (kind === "font") {
        // Registered fonts are shared by the whole process, where two scenes may give one name to different files.
        const family = `motionsim ${hash}`;
        if (!skia.GlobalFonts.register(readFileSync(path), family))
          throw new Error("it is not a font that can be read");
        fonts.set(name.toLowerCase(), family);
      }
    } catch (error) {
      throw new UsageError(`Cannot load the ${kind} "${name}" from ${path}: ${messageOf(error)}`);
    }
  }
  return { values: Object.freeze(values), fonts };
}
