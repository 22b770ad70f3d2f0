import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** A stretch of the bundle that comes from one source file. */
export interface Section {
  /** From the scene's folder, with forward slashes. Empty for what esbuild adds. */
  name: string;
  code: string;
}

/** Cuts a bundle at the comments with which esbuild heads each file's code. */
export function sectionsOf(code: string, names: readonly string[]): Section[] {
  const known = new Set(names);
  const heads = [...code.matchAll(/^\/\/ (.+)$/gm)].filter(([, name]) => known.has(name));
  return [{ 1: "", index: 0 }, ...heads].map((head, i) => ({
    name: head[1],
    code: code.slice(head.index, heads[i]?.index),
  }));
}

/** What code that reads a file at run time mentions. */
const READS_FILES = /\b(readFile|readFileSync|existsSync|fetch|Image|loadImage|locateFile|__motionsimFile)\b/;
/** Each quote starts a match of its own, so that a stray one in a comment or pattern hides no later string. */
const FILE_NAME = /(?<=["'`])[^"'`\\\p{Cc}<>|*?:]{1,200}\.[a-z0-9]{1,8}(?=["'`])/giu;
const WASM_NAME = /(?<=["'`/])[\w.-]{1,200}\.wasm(?=["'`])/g;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Any string is tried as a path, and most are none.
    return false;
  }
}

/**
 * The files that the code names and so may read. The content hash is needed before the first step, so it cannot wait to
 * see. Of a package only WebAssembly is looked for: it reads its other files as it loads, which is seen.
 */
export function filesNamedIn(own: Section[], packages: Section[], folder: string): string[] {
  const named = ({ name, code }: Section, pattern: RegExp, bases: string[]) =>
    [...new Set(code.match(pattern))].flatMap((text) =>
      [dirname(resolve(folder, name)), ...bases].map((base) => resolve(base, `./${text}`)),
    );
  const reads = own.some(({ code }) => READS_FILES.test(code));
  const paths = [
    ...(reads ? own.flatMap((section) => named(withoutHeading(section), FILE_NAME, [folder])) : []),
    ...packages.filter(({ code }) => code.includes(".wasm")).flatMap((section) => named(section, WASM_NAME, [])),
  ];
  return [...new Set(paths)].filter(isFile);
}

const withoutHeading = ({ name, code }: Section): Section => ({ name, code: code.replace(/^ *\/\/.*/gm, "") });
