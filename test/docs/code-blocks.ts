import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/cli.js";

/** The fenced blocks of a page. A block whose first line is a comment such as `// ball.ts` has that `file` name. */
export function codeBlocks(page) {
  const text = readFileSync(join(root, page), "utf8");
  return [...text.matchAll(/^```(.*)\n([\s\S]*?)^```$/gm)].map(({ 1: tag, 2: code, index }) => ({
    page,
    line: text.slice(0, index).split("\n").length,
    tag: tag.trim(),
    code,
    file: /^(?:\/\/|#) ([\w-]+\.\w+)\n/.exec(code)?.[1],
  }));
}

const pagesIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

/** Every whole scene in the README and the docs. */
export const sceneBlocks = [...pagesIn("."), ...pagesIn("docs")]
  .flatMap(codeBlocks)
  .filter(({ tag }) => tag === "ts scene");
