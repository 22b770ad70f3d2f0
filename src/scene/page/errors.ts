import { SourceMap, type SourceMapping } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { packagePath, requirePackage } from "../../base/package.js";
import type { PageSource } from "./page-source.js";

/** The file name of a page's bundled modules in stack traces. */
export const MODULES_FILE = "motionsim-page-modules";

/** `file:line:column` of the innermost frame of a stack trace that is in the page's own code. */
export function locateInPage({ document, scripts }: PageSource, map: string, stack: string): string | undefined {
  const own = new Set(scripts.filter(({ isLibrary }) => !isLibrary).map(({ path }) => path));
  const modules = map ? new SourceMap(JSON.parse(map)) : undefined;
  for (const frame of stack.split("\n")) {
    const [, place = "", line, column] = /^\s+at (.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
    const path = [...own].find((candidate) => place.endsWith(candidate));
    if (path) return `${relative(".", path)}:${line}:${column}`;
    const mapped = place.endsWith(MODULES_FILE) && modules?.findEntry(Number(line) - 1, Number(column) - 1);
    const entry = mapped as SourceMapping | undefined;
    if (!entry?.originalSource || /node_modules|<stdin>/.test(entry.originalSource)) continue;
    const file = resolve(dirname(document), decodeURIComponent(entry.originalSource.replace(/\?\d+$/, "")));
    return `${relative(".", file)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  }
  return undefined;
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
