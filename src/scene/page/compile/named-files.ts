// A page may load a file at any frame, but its content hash is needed before the first. So the hash covers each file
// whose name the page's own text spells, whole or in pieces such as "tile" + n + ".png".
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { AnyNode, Program } from "acorn";
import { isFile } from "../files.js";
import { walk } from "./syntax.js";

const LONGEST_PATH = 260;
/** The most strings that a name is put together from. More would let single letters spell anything. */
const MOST_PIECES = 4;
const MOST_LEVELS = 4;

const nameOf = (node: AnyNode): string | undefined =>
  node.type === "Identifier" ? node.name : node.type === "MemberExpression" ? nameOf(node.property) : undefined;

/** What p5's `saveGif("a.gif")` or a link's `download` names is written, not read, and may well be our own output. */
const namesAnOutput = (node: AnyNode) =>
  (node.type === "CallExpression" && /^(save([A-Z]\w*)?|createWriter)$/.test(nameOf(node.callee) ?? "")) ||
  (node.type === "AssignmentExpression" && nameOf(node.left) === "download");

export function stringsIn(program: Program): string[] {
  const strings: string[] = [];
  walk(program, (node) => {
    if (node.type === "Literal" && typeof node.value === "string") strings.push(node.value);
    if (node.type === "TemplateElement" && node.value.cooked) strings.push(node.value.cooked);
    return !namesAnOutput(node);
  });
  return strings;
}

/** The addresses in a style sheet, in `url()` and after `@import`. */
export const addressesInStyles = (css: string): string[] =>
  [...css.matchAll(/url\(\s*["']?([^"')]+)|@import\s*["']([^"']+)/gi)].map(([, url, imported]) =>
    (url ?? imported).trim(),
  );

function canSpell(name: string, pieces: Set<string>, allowed = MOST_PIECES): boolean {
  if (!name) return true;
  const digits = /^\d+/.exec(name)?.[0].length ?? 0;
  if (digits && canSpell(name.slice(digits), pieces, allowed)) return true;
  for (let length = name.length; allowed > 0 && length > 0; length--) {
    if (pieces.has(name.slice(0, length)) && canSpell(name.slice(length), pieces, allowed - 1)) return true;
  }
  return false;
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // What is no folder, or is closed to us, holds nothing that the page could read.
    return [];
  }
}

/** The files around `folder` that `strings` name, by absolute path. `isOutput` tells those that count only if named whole. */
export function namedFiles(strings: Iterable<string>, folder: string, isOutput: (name: string) => boolean): string[] {
  const paths = [...new Set(strings)]
    .filter((text) => text.length <= LONGEST_PATH && !/^\w+:|^\/\/|\p{Cc}/u.test(text))
    .map((text) => text.replace(/[?#].*/, ""));
  const found = new Set(
    paths
      .filter((path) => path.includes("."))
      .map((path) => join(folder, path))
      .filter(isFile),
  );
  const pieces = new Set(paths.flatMap((path) => path.split("/")));
  const search = (inside: string, level: number) => {
    for (const name of entriesOf(inside)) {
      if (name === "node_modules" || !canSpell(name, pieces) || (isOutput(name) && !pieces.has(name))) continue;
      const path = join(inside, name);
      if (isFile(path)) found.add(path);
      else if (level < MOST_LEVELS) search(path, level + 1);
    }
  };
  const above = paths.map((path) => /^(\.\.\/)*/.exec(path)?.[0] ?? "");
  for (const start of new Set(["", ...above])) search(resolve(folder, start), 0);
  return [...found];
}
