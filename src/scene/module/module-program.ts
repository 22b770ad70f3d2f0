import { SourceMap } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { requirePackage } from "../../base/package.js";
import * as kit from "../../kit/index.js";
import { CANVAS_GLOBALS } from "../../raster/canvas.js";
import { compileModule } from "../sandbox/sandbox.js";
import type { SceneProgram } from "../scene-program.js";
import type { SceneSource } from "../source.js";

/** The file name of scene code in stack traces. */
const SCENE_FILE = "motionsim-scene";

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

/** A scene that is the default export of a bundled module. */
export function moduleProgram(source: SceneSource): SceneProgram {
  const script = compileModule(source.code, SCENE_FILE);
  const require = (id: string) => (id === "motionsim" ? { ...kit } : requirePackage(id));
  return {
    locate: (stack) => locateIn(source, stack),
    evaluate(sandbox) {
      const { global } = sandbox;
      const setImmediate = (callback: () => void, ...values: []) => global.setTimeout(callback, 0, ...values);
      Object.assign(global, CANVAS_GLOBALS, {
        global,
        process,
        Buffer,
        setImmediate,
        clearImmediate: global.clearTimeout,
      });
      const exports = sandbox.runModule<{ default?: unknown }>(script, require);
      return exports.default ?? exports;
    },
  };
}
