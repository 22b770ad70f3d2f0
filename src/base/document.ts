import { statSync } from "node:fs";
import { relative } from "node:path";
import { messageOf, UsageError } from "./errors.js";
import { LIMITS } from "./limits.js";
import type { Locate } from "./locate.js";
import { requirePackage } from "./package.js";
import { readText } from "./text.js";

/** A parsed YAML or JSON file. */
export interface Document {
  data: unknown;
  /** Gives `file:line` for a value in it. */
  locate: Locate;
}

const ADD_SPACE = "Put a space after the colon.";
const QUOTE_COLOR = `A # starts a comment, so put the colour in quotes, as in "#ff8800".`;

/** Common slips, by the look of the line that they are on. The parser's own words for them help little. */
const SLIPS: [RegExp, string][] = [
  [/[\u00A0\u2000-\u200B]/, "This line has a no-break or invisible space: type it again."],
  [/^ *\t/, "Indent with spaces."],
  [/^\s*```/, "Remove the Markdown fence."],
  [/^\s*\/[/*]/, "Comments start with #."],
  [/[:,[] *#[\da-f]{3,8}\b/i, QUOTE_COLOR],
  [/^[\s-]*[a-z][\w-]*:\S/i, ADD_SPACE],
  [/: +\{\w+\}\S|[{,] *[\w-]+: +[^\s"',]*\{\w+\}/, "Put a value with {placeholders} in quotes."],
  [/"[^"]*\\/, "In double quotes \\ starts an escape, so write paths with /."],
];

/** Reads a file that people write by hand. JSON is YAML, so one parser gives line numbers for both. */
export function readDocument(path: string, kind: string): Document {
  const name = relative(".", path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new UsageError(`There is no ${kind} ${name}`);
  if (stats.size > LIMITS.documentBytes) {
    throw new UsageError(`${name} has ${stats.size} bytes, over the limit of ${LIMITS.documentBytes}.`);
  }
  const source = readText(path);

  const yaml: typeof import("yaml") = requirePackage("yaml");
  const lineCounter = new yaml.LineCounter();
  const document = yaml.parseDocument(source, { lineCounter, prettyErrors: false, merge: true });
  const place = (offset = 0) => `${name}:${lineCounter.linePos(offset).line}`;
  const [fault] = [...document.errors, ...document.warnings];
  const refuse = (offset: number | undefined, cause: string): never => {
    throw new UsageError(`${place(offset)}: ${cause}`);
  };
  if (fault) {
    const { line } = lineCounter.linePos(fault.pos[0]);
    const slip = SLIPS.find(([pattern]) => pattern.test(source.split("\n", line).pop() ?? ""))?.[1];
    const cause =
      fault.code === "MULTIPLE_DOCS" ? "A second document starts here, and only one is read" : fault.message;
    refuse(fault.pos[0], slip ? `${cause}. ${slip}` : cause);
  }

  const isJson = /\.json$/i.test(path);
  yaml.visit(document, {
    Scalar(role, node) {
      if (node.type !== "PLAIN") return;
      const { source: typed = "", value, comment, range } = node;
      if (role === "key" && /^[\w-]+:\S/.test(typed)) refuse(range?.[0], `${typed} is read as one word. ${ADD_SPACE}`);
      if (value === null && /^[\da-f]{3,8}\s*$/i.test(comment ?? "")) refuse(range?.[0], QUOTE_COLOR);
      // What reads a value converts it as it would a flag's. YAML's own guess would make 7 of 007, and round a long seed.
      const isGuess = isJson ? Number(value) > Number.MAX_SAFE_INTEGER : ["number", "boolean"].includes(typeof value);
      if (isGuess && String(value) !== typed) node.value = typed;
    },
  });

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
