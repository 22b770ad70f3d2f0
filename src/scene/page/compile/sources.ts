import { dirname, join } from "node:path";
import { UsageError } from "../../../base/errors.js";
import { shortHash } from "../../../base/hashes.js";
import { readText } from "../../../base/text.js";
import type { ParamValue } from "../../../sim/params.js";
import { addressOf, pathOf } from "../address.js";
import { pathFrom } from "../files.js";
import { HOOKS } from "../page-source.js";
import { stringsIn } from "./named-files.js";
import { type InstalledPackage, majorOf, needPackage, type PackageRequest, packageRequest } from "./packages.js";
import { powerEdits } from "./powers.js";
import { applyEdits, type Edit, parseScript, type ScriptText, walk } from "./syntax.js";
import { findVariables } from "./variables.js";

/** Gathers what compiling learns of a page's code, from classic scripts and modules alike. */
export class Sources {
  readonly folder: string;
  /** The HTML file's address, and its name for messages. */
  readonly address: string;
  readonly name: string;
  readonly notices: string[] = [];
  /** Scripts that do not exist, by absolute path. */
  readonly missing: string[] = [];
  /** Every string in the page's own code. */
  readonly strings = new Set<string>();
  /** The hash of each source file, by absolute path. */
  readonly #hashes = new Map<string, string>();
  readonly #variables: { place: string; found: [string, ParamValue][] }[] = [];

  constructor(document: string, name: string) {
    this.folder = dirname(document);
    this.address = addressOf(pathFrom(this.folder, document));
    this.name = name;
  }

  get files(): string[] {
    return [...this.#hashes.keys()];
  }

  /** The same in any folder, and wherever packages are installed. */
  get hash(): string {
    const nameOf = (path: string) => (/[\\/]node_modules[\\/]/.test(path) ? "" : pathFrom(this.folder, path));
    const entries = [...this.#hashes].map(([path, hash]) => `${nameOf(path)} ${hash}`);
    return shortHash(entries.sort().join("\n"));
  }

  /** By file and then in order, since modules are read in no fixed order. */
  get variables(): Record<string, ParamValue> {
    const sorted = this.#variables.toSorted((a, b) => +(a.place > b.place) - +(a.place < b.place));
    return Object.fromEntries(sorted.flatMap(({ found }) => found));
  }

  read(path: string): string {
    const text = readText(path);
    this.#hashes.set(path, shortHash(text));
    return text;
  }

  /** What an address leads to: a local path, which may not exist, or a package. The network is refused. */
  find(address: string, base = this.address): string | PackageRequest {
    if (!URL.canParse(address, base))
      throw new UsageError(`${this.name}: ${JSON.stringify(address)} is not an address.`);
    const url = new URL(address, base);
    const path = pathOf(url);
    const found = path === undefined ? packageRequest(url) : join(this.folder, path);
    if (found) return found;
    const advice = "Save the file beside the page, and load that copy.";
    throw new UsageError(
      `${this.name} loads ${url.href.slice(0, 200)}, but a render never uses the network. ${advice}`,
    );
  }

  needPackage(request: PackageRequest): InstalledPackage {
    const installed = needPackage(request, this.folder, this.name);
    const [wanted, has] = [request.version, installed.manifest.version].map((version) => version.split(".")[1]);
    // Before 1.0, each minor version may behave differently.
    if (majorOf(request.version) === "0" && wanted && wanted !== has) {
      const { name, version, install } = request;
      const uses = `${this.name} asks for ${name} ${version}, and gets ${installed.manifest.version}`;
      this.notices.push(`${uses}. For the same version, run: npm install ${install}`);
    }
    return installed;
  }

  /** The page's own code, with its variables settable and its powers portable. `importer` rewrites `import("…")`. */
  rewrite(script: ScriptText, kind: "script" | "module", importer?: (specifier: string) => string): string {
    const program = parseScript(script, kind);
    const { variables, edits } = findVariables(program);
    const path = pathFrom(this.folder, script.path);
    this.#variables.push({ place: `${path} ${String(script.line).padStart(9)}`, found: variables });
    for (const text of stringsIn(program)) this.strings.add(text);
    const imports: Edit[] = [];
    walk(program, (node) => {
      if (node.type === "MetaProperty" && node.meta.name === "import") {
        imports.push([node.start, node.end, `${HOOKS}.meta(${JSON.stringify(addressOf(path))})`]);
      }
      if (node.type !== "ImportExpression") return;
      const { source, start } = node;
      if (source.type !== "Literal") imports.push([start, start + "import".length, `${HOOKS}.importComputed`]);
      else if (importer) imports.push([start, start + "import".length, importer(String(source.value))]);
    });
    return applyEdits(script.code, [...edits, ...imports, ...powerEdits(program, script.code)]);
  }
}
