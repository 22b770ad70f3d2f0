import { SourceMap } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { DEFAULT_TIME_LIMIT } from "../base/limits.js";
import { requirePackage } from "../base/package.js";
import * as kit from "../kit/index.js";
import { CANVAS_GLOBALS } from "../raster/canvas.js";
import { SCENE_FILE, type SceneProgram } from "../sim/sandbox.js";
import type { SceneSource } from "./source.js";

function locateIn({ map, path, name }: SceneSource, stack: string): string | undefined {
  const sourceMap = new SourceMap(JSON.parse(map));
  const places = [...stack.matchAll(new RegExp(`${SCENE_FILE}:(\\d+):(\\d+)`, "g"))].flatMap(([, line, column]) => {
    const entry = sourceMap.findEntry(Number(line) - 1, Number(column) - 1);
    if (!("originalSource" in entry) || !entry.originalSource) return [];
    const source = decodeURIComponent(entry.originalSource);
    const file = path ? relative(".", resolve(dirname(path), source)) : join(name, source);
    return [`${file}:${entry.originalLine + 1}:${entry.originalColumn + 1}`];
  });
  // A fault inside a package is best shown where the scene called it.
  return places.find((place) => !place.includes("node_modules")) ?? places[0];
}

const programs = new WeakMap<SceneSource, SceneProgram>();

/** Makes a compiled scene ready to evaluate on this thread. */
export function programOf(source: SceneSource): SceneProgram {
  const program = programs.get(source) ?? {
    name: source.name,
    // The watch costs a thread for each call, and built-in scenes are known to return.
    timeLimit: source.path === null ? Infinity : DEFAULT_TIME_LIMIT,
    code: source.code,
    globals: CANVAS_GLOBALS,
    require: (id: string) => (id === "motionsim" ? { ...kit } : requirePackage(id)),
    locate: (stack: string) => locateIn(source, stack),
  };
  programs.set(source, program);
  return program;
}
