import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { matchName, messageOf, UsageError } from "../../base/errors.js";
import { builtinScenes } from "../../scene/load.js";
import { builtinSource } from "./builtin-source.js";
import { STARTER } from "./starter.js";

/** Writes the starter scene, or a copy of the built-in scene `from`, never over anything. Returns its entry's path. */
export function newScene(typed: string, from?: string): string {
  const name = from === undefined ? typed.trim() : typed.trim().replace(/[\\/]+$/, "");
  if (/[\\/]$/.test(name) || /^\.*$/.test(basename(name).replace(/\.m?[jt]s$/i, ""))) {
    throw new UsageError(`A scene needs a name, such as ripples or scenes/ripples.ts, not ${JSON.stringify(typed)}.`);
  }
  const file = /\.m?[jt]s$/i.test(name) ? name : `${name}.ts`;
  if (from === undefined) return writeFile(file, STARTER);

  const files = builtinSource(matchName("scene", from, builtinScenes()));
  const stem = file.replace(/\.m?[jt]s$/i, "");
  if (/js$/i.test(file))
    throw new UsageError(`The built-in scenes are TypeScript. Name the copy ${stem}, not ${file}.`);
  if (files.size === 1) return writeFile(file, files.get("index.ts") as string);
  const folder = create(stem, (path) => mkdirSync(path));
  for (const [inFolder, text] of files) writeFile(join(stem, inFolder), text);
  return join(folder, "index.ts");
}

const writeFile = (file: string, text: string): string =>
  create(file, (path) => writeFileSync(path, text, { flag: "wx" }));

/** Calls `make`, which fails where something exists, with the absolute path, and returns that. */
function create(typed: string, make: (path: string) => void): string {
  const path = resolve(typed);
  try {
    mkdirSync(dirname(path), { recursive: true });
    make(path);
  } catch (error) {
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && basename(failed ?? "") === basename(path))
      throw new UsageError(`${typed} already exists. Choose another name.`);
    throw new UsageError(`Cannot write ${typed}: ${messageOf(error)}`);
  }
  return path;
}
