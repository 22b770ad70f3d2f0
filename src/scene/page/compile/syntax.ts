import { relative } from "node:path";
import type { AnyNode, Program } from "acorn";
import type { Message } from "esbuild";
import { packagePath, requirePackage } from "../../../base/package.js";
import { CompileError } from "../../bundle.js";

/** Some JavaScript, and where it starts in its file, counted from 0. */
export interface ScriptText {
  code: string;
  path: string;
  line: number;
  column: number;
}

export const wholeFile = (code: string, path: string): ScriptText => ({ code, path, line: 0, column: 0 });

export function parseScript({ code, path, line, column }: ScriptText, sourceType: "script" | "module"): Program {
  const acorn: typeof import("./acorn.lazy.js") = requirePackage(packagePath("dist/acorn.lazy.cjs"));
  try {
    return acorn.parse(code, { ecmaVersion: "latest", sourceType });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number; column: number } };
    if (!loc) throw error;
    const location = {
      file: relative(".", path),
      line: line + loc.line,
      column: loc.column + (loc.line === 1 ? column : 0),
      lineText: code.split("\n")[loc.line - 1] ?? "",
    };
    throw new CompileError([{ text: message.replace(/ \(\d+:\d+\)$/, ""), location } as Message], process.cwd());
  }
}

/** Visits a node and all inside it, apart from the inside of those for which `visit` returns false. */
export function walk(root: AnyNode, visit: (node: AnyNode) => unknown): void {
  // A loop, since a long chain of `+` nests deeper than the stack allows.
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (visit(node) === false) continue;
    for (const value of Object.values(node)) {
      if (Array.isArray(value)) for (const item of value) item?.type && waiting.push(item);
      else if (value?.type) waiting.push(value);
    }
  }
}

/** Text that takes the place of a stretch of code. None holds a line break, so lines keep their numbers. */
export type Edit = [start: number, end: number, text: string];

export function applyEdits(code: string, edits: Edit[]): string {
  let [result, done] = ["", 0];
  for (const [start, end, text] of edits.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += code.slice(done, start) + text;
    done = end;
  }
  return result + code.slice(done);
}
