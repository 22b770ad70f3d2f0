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
/** The text of each string, and each piece of a template. A stray quote in a pattern hides no later string. */
const STRING = /(?<=["'`}])[^"'`{}\\\p{Cc}]{1,200}?(?=["'`]|\$\{)/gu;
const WASM_NAME = /(?<=["'`/])[\w.-]{1,200}\.wasm(?=["'`])/g;

/** Text in a scene's code that may name the files that it reads, and the folder that each starts from. */
export type FileHints = [folder: string, strings: string[]][];

/**
 * The content hash is needed before the first step, so it cannot wait to see what is read. Of a package only the names
 * of WebAssembly are taken: it reads its other files as it loads, which is seen.
 */
export function fileHintsIn(own: Section[], packages: Section[], folder: string): FileHints {
  const folderOf = ({ name }: Section) => dirname(resolve(folder, name));
  const strings = [...new Set(own.flatMap(({ code }) => code.replace(/^ *\/\/.*/gm, "").match(STRING) ?? []))];
  const folders = own.some(({ code }) => READS_FILES.test(code)) ? new Set([folder, ...own.map(folderOf)]) : [];
  const withBinaries = packages.filter(({ code }) => code.includes(".wasm"));
  return [
    ...[...folders].map((base): FileHints[0] => [base, strings]),
    ...withBinaries.map((section): FileHints[0] => [folderOf(section), section.code.match(WASM_NAME) ?? []]),
  ];
}
