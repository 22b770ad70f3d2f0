import { SourceMap, type SourceMapping } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { packagePath, requirePackage } from "../../base/package.js";
import type { PageSource } from "./page-source.js";

/** The file name of a page's bundled modules in stack traces. */
export const MODULES_FILE = "motionsim-page-modules";

/** `file:line:column` of the innermost frame of a stack trace that is in the page's own code, or else in a library. */
export function locateInPage({ document, scripts }: PageSource, map: string, stack: string): string | undefined {
  const modules = map ? new SourceMap(JSON.parse(map)) : undefined;
  const places = [...stack.matchAll(/^\s+at (.*):(\d+):(\d+)\)?$/gm)].flatMap(([, file, line, column]) => {
    const script = scripts.find(({ path }) => file.endsWith(path));
    if (script) return { place: `${relative(".", script.path)}:${line}:${column}`, isLibrary: script.isLibrary };
    const mapped = file.endsWith(MODULES_FILE) && modules?.findEntry(Number(line) - 1, Number(column) - 1);
    const { originalSource, originalLine, originalColumn } = Object(mapped) as SourceMapping;
    if (!originalSource || originalSource.includes("<stdin>")) return [];
    const path = resolve(dirname(document), decodeURIComponent(originalSource.replace(/\?\d+$/, "")));
    const place = `${relative(".", path)}:${originalLine + 1}:${originalColumn + 1}`;
    return { place, isLibrary: originalSource.includes("node_modules") };
  });
  return (places.find(({ isLibrary }) => !isLibrary) ?? places[0])?.place;
}

/** What to add to an error that comes of a browser API which pages do not get here. Only V8's wording has the name. */
export function missingApi({ name, message }: Error, scope: object): string | undefined {
  const undefinedName =
    name === "ReferenceError"
      ? /^(\w+) is not defined$/
      : /^(?:window\.)?(\w+)(?:\.\w+)? is not a (?:function|constructor)/;
  const [, global] = undefinedName.exec(message) ?? [];
  const [, member] =
    /^(?:window\.)?((?:document|navigator|performance|screen|crypto)\.\w+) is not a function/.exec(message) ?? [];
  const { browser } = requirePackage(packagePath("dist/browser-names.lazy.cjs"));
  const api = member ?? (global && Object.hasOwn(browser, global) && !(global in scope) ? global : undefined);
  return api && `${api} is a browser API that motionsim does not provide.`;
}
