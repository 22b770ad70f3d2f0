import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** A file of the installed package. This module sits one folder below its root, in `src/` and in `dist/` alike. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Loads a dependency at the moment it is needed, and without the cost of the ES module loader. */
export const requirePackage = createRequire(import.meta.url);

const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));

export const VERSION: string = manifest.version;
export const CANVAS_VERSION: string = manifest.dependencies["@napi-rs/canvas"];
