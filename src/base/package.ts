import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Loads a dependency at the moment it is needed, and without the cost of the ES module loader. */
export const requirePackage = createRequire(import.meta.url);

const root = dirname(requirePackage.resolve("motionsim/package.json"));

/** A file of the installed package. */
export const packagePath = (path: string): string => join(root, path);

const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));

export const VERSION: string = manifest.version;
export const CANVAS_VERSION: string = manifest.dependencies["@napi-rs/canvas"];
