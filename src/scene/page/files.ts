import { readFileSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { readText } from "../../base/text.js";

const TEXT = /\.(txt|csv|tsv|json|geojson|xml|svg|css|html?|[cm]?js|md|ya?ml|obj)$/i;

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Any string in a script is tried as a path, and most are none.
    return false;
  }
}

/** A file as a page gets it. Text is the same however it was saved, so one content hash stands for one picture. */
export const readPageFile = (path: string): Buffer =>
  TEXT.test(path) ? Buffer.from(readText(path)) : readFileSync(path);

/** A path from `folder`, spelled the same on every system. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, "/");
