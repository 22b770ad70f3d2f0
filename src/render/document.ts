import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { requirePackage } from "../package.js";
import { messageOf, UsageError } from "../sim/errors.js";
import type { Locate } from "../sim/input-script.js";
import { LIMITS } from "../sim/limits.js";

/** A parsed YAML or JSON file. */
export interface Document {
  data: unknown;
  /** Gives `file:line` for a value in it. */
  locate: Locate;
}

/** Reads a file that people write by hand. JSON is YAML, so one parser gives line numbers for both. */
export function readDocument(path: string, kind: string): Document {
  const name = relative(".", path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new UsageError(`There is no ${kind} ${name}`);
  if (stats.size > LIMITS.documentBytes) {
    throw new UsageError(`${name} has ${stats.size} bytes, over the limit of ${LIMITS.documentBytes}.`);
  }
  const text = new TextDecoder().decode(readFileSync(path));
  if (/[\0\uFFFD]/.test(text)) throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8.`);

  const yaml: typeof import("yaml") = requirePackage("yaml");
  const lineCounter = new yaml.LineCounter();
  const document = yaml.parseDocument(text.replace(/\r\n?/g, "\n"), { lineCounter, prettyErrors: false, merge: true });
  const place = (offset = 0) => `${name}:${lineCounter.linePos(offset).line}`;
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw new UsageError(`${place(fault.pos[0])}: ${fault.message}`);

  const locate: Locate = (keys) => {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0];
    for (const key of keys) {
      const pair = yaml.isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
      node = pair?.value ?? (yaml.isSeq(node) ? node.items[Number(key)] : undefined);
      const marker = pair?.key ?? node;
      if (yaml.isNode(marker)) offset = marker.range?.[0];
    }
    return place(offset);
  };
  try {
    return { data: document.toJS({ maxAliasCount: 10_000 }), locate };
  } catch (error) {
    throw new UsageError(`${name}: ${messageOf(error)}`);
  }
}
