// `**` differs in its last bits between engines. Written as `Math.pow`, it gets the portable one.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { threadId } from "node:worker_threads";
import type { AnyNode, Program } from "acorn";
import { shortHash } from "../../../base/hashes.js";
import { VERSION } from "../../../base/package.js";
import { moduleFolders } from "./packages.js";
import { applyEdits, type Edit, parseScript, walk, wholeFile } from "./syntax.js";

function hasEffects(expression: AnyNode): boolean {
  let found = false;
  walk(expression, ({ type }) => {
    found ||= /^(Call|New|Update|Assignment|Await|Yield|TaggedTemplate)Expression$/.test(type);
  });
  return found;
}

export function powerEdits(program: Program, code: string): Edit[] {
  const edits: Edit[] = [];
  walk(program, (node) => {
    if (node.type !== "BinaryExpression" && node.type !== "AssignmentExpression") return;
    const { operator, left, right, start, end } = node;
    if (operator !== "**" && operator !== "**=") return;
    const between = code
      .slice(left.end, right.start)
      .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, (text) => " ".repeat(text.length));
    const at = left.end + between.indexOf("**");
    const target = code.slice(left.start, left.end);
    if (operator === "**") edits.push([start, start, " Math.pow("], [at, at + 2, ","], [end, end, ")"]);
    // The target is written twice, so one such as `a[i++]` keeps the operator.
    else if (!hasEffects(left) && !target.includes("\n"))
      edits.push([at, at + 3, `=Math.pow(${target},`], [end, end, ")"]);
  });
  return edits;
}

/** Holds for every use of the operator, and for few of the stars in comments. */
const MAY_HAVE_POWER = /[^/*\s]\s*\*\*[^*/]/;

/** The same for a library. Parsing p5 takes longer than a whole still, so the edits are kept in node_modules/.cache. */
export function withPortablePowers(code: string, path: string): string {
  if (!code.includes("**") || !MAY_HAVE_POWER.test(code)) return code;
  const modules = moduleFolders(dirname(path)).find((folder) => existsSync(folder));
  const cached = modules && join(modules, ".cache/motionsim", `powers-${VERSION}-${shortHash(code)}.json`);
  if (cached && existsSync(cached)) return applyEdits(code, JSON.parse(readFileSync(cached, "utf8")));
  const edits = powerEdits(parseScript(wholeFile(code, path), "script"), code);
  try {
    if (cached) {
      const draft = `${cached}.${process.pid}-${threadId}`;
      mkdirSync(dirname(cached), { recursive: true });
      writeFileSync(draft, JSON.stringify(edits));
      renameSync(draft, cached);
    }
  } catch {
    // A folder that cannot be written only costs time.
  }
  return applyEdits(code, edits);
}
