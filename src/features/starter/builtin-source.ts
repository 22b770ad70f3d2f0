import { existsSync } from "node:fs";
import { posix } from "node:path";
import { packagePath } from "../../base/package.js";
import { readText } from "../../base/text.js";

const RELATIVE_IMPORT = /(?<=\bfrom ")\.[^"]*(?=\.js")/g;

/**
 * A built-in scene's source files, by their paths in a folder of its own. The entry is `index.ts`, and the helpers
 * that it shares with other scenes are in `shared/`.
 */
export function builtinSource(name: string): Map<string, string> {
  const entry = existsSync(packagePath(`scenes/${name}.ts`)) ? name : `${name}/index`;
  const copyOf = (module: string) => (module === entry ? "index" : module.replace(new RegExp(`^${name}/`), ""));
  const files = new Map<string, string>();
  // A set also visits what is added while it is being walked.
  const modules = new Set([entry]);
  for (const module of modules) {
    const text = readText(packagePath(`scenes/${module}.ts`)).replace(RELATIVE_IMPORT, (path) => {
      const imported = posix.join(posix.dirname(module), path);
      modules.add(imported);
      return posix.relative(`/${posix.dirname(copyOf(module))}`, `/${copyOf(imported)}`).replace(/^(?!\.)/, "./");
    });
    files.set(`${copyOf(module)}.ts`, text);
  }
  return files;
}
