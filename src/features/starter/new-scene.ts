import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { messageOf, UsageError } from "../../base/errors.js";
import { STARTER } from "./starter.js";

/** Writes the starter scene, never over anything, and returns its absolute path. */
export function newScene(typed: string): string {
  const name = typed.trim();
  if (/[\\/]$/.test(name) || /^\.*$/.test(basename(name))) {
    throw new UsageError(`A scene needs a name, such as ripples or scenes/ripples.ts, not ${JSON.stringify(typed)}.`);
  }
  const file = /\.m?[jt]s$/i.test(name) ? name : `${name}.ts`;
  const path = resolve(file);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, STARTER, { flag: "wx" });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && syscall === "open") throw new UsageError(`${file} already exists. Choose another name.`);
    throw new UsageError(`Cannot write ${file}: ${messageOf(error)}`);
  }
  return path;
}
