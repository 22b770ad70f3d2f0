import { readFileSync } from "node:fs";
import { messageOf, UsageError } from "../base/errors.js";
import type { Picture } from "../sim/scene.js";
import { decodeImage } from "./images/decode.js";
import type { PackageFont } from "./text/font-packages.js";
import { FontSet } from "./text/font-set.js";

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
  fonts: FontSet;
}

/** `packages` are the installed fonts that the scene's text may use. */
export function loadAssets(files: readonly AssetFile[], packages: readonly PackageFont[] = []): LoadedAssets {
  const values: Record<string, Picture | string> = Object.fromEntries(files.map(({ name }) => [name, name]));
  const fonts = new FontSet(packages);
  const loadEach = (kind: AssetFile["kind"], load: (name: string, bytes: Buffer) => void) => {
    for (const { name, path } of files.filter((file) => file.kind === kind)) {
      try {
        load(name, readFileSync(path));
      } catch (error) {
        throw new UsageError(`Cannot load the ${kind} "${name}" from ${path}: ${messageOf(error)}`);
      }
    }
  };
  // Fonts come first, because the text in an SVG may use them.
  loadEach("font", (name, bytes) => fonts.add(name, bytes));
  loadEach("image", (name, bytes) => {
    values[name] = decodeImage(bytes, fonts);
  });
  return { values: Object.freeze(values), fonts };
}
