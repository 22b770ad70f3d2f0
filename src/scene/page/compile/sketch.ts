// A lone .js file: whether it is a sketch, and the page that it runs in.
import { basename, dirname, join } from "node:path";
import type { Program } from "acorn";
import { UsageError } from "../../../base/errors.js";
import { readText } from "../../../base/text.js";
import { addressOf, pathOf } from "../address.js";
import { isFile } from "../files.js";
import { type Markup, pageOfScripts, parseMarkup } from "./markup.js";
import { installedCopies, majorOf } from "./packages.js";
import { parseScript, walk, wholeFile } from "./syntax.js";

/** What only one of p5's major versions has. The other would leave such a sketch without its files, or fail. */
const ONLY_IN_1 = /\b(preload|curveVertex|curveTightness|curvePoint|quadraticVertex)\s*[(=]/;
const ONLY_IN_2 = /\bawait\s+(\w+\.)?load[A-Z]|\b(splineVertex|splineProperty|bezierOrder)\s*\(/;

function parseEither(code: string, path: string): { program: Program; isModule: boolean } {
  try {
    return { program: parseScript(wholeFile(code, path), "script"), isModule: false };
  } catch (error) {
    if (!/\b(import|export|await)\b/.test(code)) throw error;
    return { program: parseScript(wholeFile(code, path), "module"), isModule: true };
  }
}

/** Whether a .js file that looks like a sketch is one, and not a scene: a scene exports something. */
export function isSketch(code: string, path: string): boolean {
  let isScene = false;
  walk(parseEither(code, path).program, (node) => {
    const isAssigned =
      node.type === "AssignmentExpression" && /^(module\.)?exports\b/.test(code.slice(node.start, node.left.end));
    isScene ||= isAssigned || node.type.startsWith("Export");
  });
  return !isScene;
}

/** The index.html beside a sketch, if that runs it. It then names the version of p5, and the sketch's other files. */
export function pageBeside(sketch: string): string | undefined {
  const page = join(dirname(sketch), "index.html");
  if (!isFile(page)) return undefined;
  const base = addressOf("index.html");
  const runsIt = parseMarkup(readText(page)).elements.some(({ element: { tag, attributes } }) => {
    const { src = "" } = attributes;
    return tag === "script" && URL.canParse(src, base) && pathOf(new URL(src, base)) === basename(sketch);
  });
  return runsIt ? page : undefined;
}

/** A page for a sketch that has none. */
export function pageAround(sketch: string): Markup {
  const text = readText(sketch);
  const { program, isModule } = parseEither(text, sketch);
  const own = { src: addressOf(basename(sketch)), type: isModule ? "module" : "" };
  const code = text.replace(/\/\*.*?\*\/|(?<!:)\/\/[^\n]*/gs, "");
  const importsP5 = program.body.some(
    (node) => node.type === "ImportDeclaration" && /\bp5\b/.test(`${node.source.value}`),
  );
  const usesP5 = /\bp5\b|\bcreateCanvas\b/.test(code) || !/\bgetContext\b/.test(code);
  if (importsP5 || !usesP5) return pageOfScripts([own]);

  const version = ONLY_IN_2.test(code) ? "2" : ONLY_IN_1.test(code) ? "1" : "";
  const [nearest] = installedCopies({ name: "p5", version, file: "", install: "p5" }, dirname(sketch));
  if (!nearest && !version)
    throw new UsageError(`${basename(sketch)} needs p5, which is not installed. Run: npm install p5`);
  const major = version || majorOf(nearest.manifest.version);
  const libraries = [`p5@${major}/lib/p5.js`, "p5.sound"];
  if (/\bMatter\./.test(code)) libraries.push("matter-js/build/matter.min.js");
  return pageOfScripts([...libraries.map((path) => ({ src: `https://unpkg.com/${path}` })), own]);
}
