import { SourceMap } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { packagePath } from "../../base/package.js";
import type { SceneSource } from "../source.js";

/** The file name of scene code in stack traces. */
export const SCENE_FILE = "motionsim-scene";

export interface Place {
  /** Absolute, for a user's scene. */
  file: string;
  line: number;
  column: number;
  isInPackage: boolean;
}

/** Maps stack traces of a scene's bundle to its source files. */
export class Places {
  readonly #source: SceneSource;
  #map: SourceMap | undefined;

  constructor(source: SceneSource) {
    this.#source = source;
  }

  /** The scene's frames in a stack trace, innermost first. */
  in(stack: string): Place[] {
    const { map, path, name } = this.#source;
    this.#map ??= new SourceMap(JSON.parse(map));
    return [...stack.matchAll(new RegExp(`${SCENE_FILE}:(\\d+):(\\d+)`, "g"))].flatMap(([, line, column]) => {
      const entry = this.#map?.findEntry(Number(line) - 1, Number(column) - 1);
      if (!entry || !("originalSource" in entry) || !entry.originalSource) return [];
      const source = decodeURIComponent(entry.originalSource);
      if (/^motionsim-(module:|entry$)/.test(source)) return [];
      const file = path ? resolve(dirname(path), source) : join(name, source);
      const isInPackage = source.includes("node_modules") || file.startsWith(packagePath("dist"));
      return { file, line: entry.originalLine + 1, column: entry.originalColumn + 1, isInPackage };
    });
  }

  /** The place in the scene that led to this call. */
  caller(): Place | undefined {
    return this.in(String(new Error().stack))[0];
  }

  /** As `file:line:column`. A fault inside a package is best shown where the scene called it. */
  readonly locate = (stack: string): string | undefined => {
    const places = this.in(stack);
    const place = places.find(({ isInPackage }) => !isInPackage) ?? places[0];
    return place && `${relative(".", place.file)}:${place.line}:${place.column}`;
  };
}
