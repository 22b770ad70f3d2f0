import { basename, dirname, join } from "node:path";
import { UsageError } from "../../../base/errors.js";
import { fingerprint, shortHash } from "../../../base/hashes.js";
import { installedFonts } from "../../../raster/text/font-packages.js";
import { outputName } from "../../name.js";
import type { SceneSource } from "../../source.js";
import { addressOf, isAnalytics, pathOf } from "../address.js";
import { isFile, pathFrom, readPageFile } from "../files.js";
import { HOOKS, type MarkupElement, type PageScript } from "../page-source.js";
import { type Markup, parseMarkup, textOf } from "./markup.js";
import { bundleModules, type ImportMap, type ModuleEntry, parseImportMap } from "./modules.js";
import { addressesInStyles, namedFiles } from "./named-files.js";
import { fileInPackage, type PackageRequest } from "./packages.js";
import { withPortablePowers } from "./powers.js";
import { pageAround, pageBeside } from "./sketch.js";
import { Sources } from "./sources.js";
import { type ScriptText, wholeFile } from "./syntax.js";

/** A local script of more characters than this, or named like a build, is taken for somebody else's library. */
const LIBRARY_LENGTH = 150_000;
const LIBRARY_PATH = /(^|\/)(node_modules|libraries|vendor)\/|(^|\/)p5[\w.-]*\.js$|\.min\.js$/i;

const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/;

const SOUND_ADDON = /\bp5\.sound\b/i;

/** Reads the scripts of a page, and marks each `<script>` with what it runs. */
function gatherScripts({ elements }: Markup, document: string, sources: Sources) {
  const scripts: PageScript[] = [];
  const modules: ModuleEntry[] = [];
  const imports: ImportMap = {};

  const ownScript = (script: ScriptText): PageScript => {
    const importer = (specifier: string) =>
      `${HOOKS}.importer(${modules.push({ specifier, importer: script.path }) - 1})`;
    return { ...script, code: sources.rewrite(script, "script", importer), isLibrary: false };
  };
  const library = (code: string, path: string) => ({
    ...wholeFile(withPortablePowers(code, path), path),
    isLibrary: true,
  });
  const packagedScript = (request: PackageRequest) => {
    const path = fileInPackage(request, sources.needPackage(request));
    if (path) return library(sources.read(path), path);
    const { name, file, install } = request;
    throw new UsageError(
      `${sources.name} loads ${file} of ${name}, which the installed version lacks. Run: npm install ${install}`,
    );
  };
  const externalScript = (src: string) => {
    const found = sources.find(src);
    if (typeof found !== "string") return packagedScript(found);
    // A browser goes on without a script that is missing.
    if (!isFile(found)) return void sources.missing.push(found);
    const code = sources.read(found);
    const isLibrary = code.length > LIBRARY_LENGTH || LIBRARY_PATH.test(pathFrom(sources.folder, found));
    return isLibrary ? library(code, found) : ownScript(wholeFile(code, found));
  };

  for (const { element, line, column } of elements) {
    const { tag, attributes } = element;
    if (tag !== "script" || "nomodule" in attributes || isAnalytics(attributes.src ?? "")) continue;
    const { src } = attributes;
    const type = (attributes.type ?? "").split(";")[0].trim().toLowerCase();
    const inline = { code: textOf(element), path: document, line, column };
    if (type === "importmap") Object.assign(imports, parseImportMap(inline.code, sources.name));
    else if (src && SOUND_ADDON.test(src)) element.runs = { sound: true };
    else if (type === "module") {
      const address = src && URL.canParse(src, sources.address) ? new URL(src, sources.address).href : src;
      element.runs = { module: modules.push(address ? { specifier: address, importer: document } : inline) - 1 };
    } else if (CLASSIC_TYPE.test(type)) {
      const script = src ? externalScript(src) : ownScript(inline);
      const isDeferred = Boolean(src) && ("defer" in attributes || "async" in attributes);
      if (script) element.runs = { script: scripts.push(script) - 1, isDeferred };
    }
  }
  return { scripts, modules, imports };
}

/** The local files that the markup and its style sheets refer to. Links to other pages are not followed. */
function linkedFiles(elements: MarkupElement[], styles: string, sources: Sources): string[] {
  const found = new Set<string>();
  const follow = (address: string, base: string) => {
    const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
    const relativePath = url && pathOf(url);
    const path = relativePath && join(sources.folder, relativePath);
    if (!path || found.has(path) || !isFile(path)) return;
    found.add(path);
    if (!/\.css$/i.test(path)) return;
    for (const inner of addressesInStyles(readPageFile(path).toString())) follow(inner, addressOf(relativePath));
  };
  const addresses = elements.flatMap((element) => {
    const { tag, attributes } = element;
    if (tag === "style") return addressesInStyles(textOf(element));
    const own =
      tag === "link" ? attributes.href : ["img", "audio", "source"].includes(tag) ? attributes.src : undefined;
    return [...(own ? [own] : []), ...addressesInStyles(attributes.style ?? "")];
  });
  for (const address of [...addresses, ...addressesInStyles(styles)]) follow(address, sources.address);
  return [...found];
}

/** Compiles an HTML file or a sketch, by its real path. None of its code runs. */
export async function compilePage(path: string): Promise<SceneSource> {
  const html = /\.html?$/i.test(path) ? path : pageBeside(path);
  const document = html ?? join(dirname(path), "index.html");
  const sources = new Sources(document, basename(html ?? path));
  const markup = html ? parseMarkup(sources.read(html)) : pageAround(path);
  const { scripts, modules, imports } = gatherScripts(markup, document, sources);
  const { code = "", map = "", styles = "" } = modules.length ? await bundleModules(modules, imports, sources) : {};

  const { folder } = sources;
  const name = basename(path);
  const isOutput = (file: string) => file === "out" || file.replace(/\.\w+$/, "") === outputName({ name, path });
  const elements = markup.elements.map(({ element }) => element);
  const values = elements.flatMap(({ tag, attributes }) => (tag === "a" ? [] : Object.values(attributes)));
  const strings = [...sources.strings, ...values];
  const files = [...linkedFiles(elements, styles, sources), ...namedFiles(strings, folder, isOutput)];
  const data = [...new Set(files)].filter((file) => !sources.files.includes(file)).sort();
  const readable = Object.fromEntries(data.map((file) => [pathFrom(folder, file), shortHash(readPageFile(file))]));
  const fontPackages = installedFonts(folder);
  const { variables, notices } = sources;
  const title =
    elements
      .filter(({ tag }) => tag === "title")
      .map(textOf)[0]
      ?.replace(/[\s\p{Cc}]+/gu, " ")
      .trim() ?? "";
  return {
    name,
    path,
    code,
    map,
    hash: fingerprint([sources.hash, readable, fontPackages.map(({ hash }) => hash)]),
    files: [...sources.files, ...data, ...fontPackages.map((font) => font.path)],
    assets: [],
    page: {
      document,
      title,
      markup: markup.root,
      scripts,
      codeHash: sources.hash,
      missing: sources.missing,
      variables,
      readable,
      styles,
      fontPackages,
      notices,
    },
  };
}
