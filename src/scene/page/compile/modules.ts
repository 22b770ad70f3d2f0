import { dirname, join } from "node:path";
import type { BuildFailure, OnResolveArgs, OnResolveResult, PluginBuild } from "esbuild";
import { messageOf, UsageError } from "../../../base/errors.js";
import { isRecord } from "../../../base/locate.js";
import { requirePackage } from "../../../base/package.js";
import { CompileError } from "../../bundle.js";
import { addressOf } from "../address.js";
import { isFile, pathFrom } from "../files.js";
import { HOOKS } from "../page-source.js";
import { fileInPackage, majorOf, type PackageRequest, packageRequest } from "./packages.js";
import type { Sources } from "./sources.js";
import { type ScriptText, wholeFile } from "./syntax.js";

/** A module that the page starts: one written in the HTML, or what a file's code or a `src` imports. */
export type ModuleEntry = ScriptText | { specifier: string; importer: string };

export type ImportMap = Record<string, string>;

export function parseImportMap(json: string, pageName: string): ImportMap {
  try {
    const { imports } = JSON.parse(json);
    return isRecord(imports) ? (imports as ImportMap) : {};
  } catch (error) {
    throw new UsageError(`${pageName}: its import map is not valid JSON. ${messageOf(error)}`);
  }
}

function mapImport(specifier: string, imports: ImportMap): string | undefined {
  const matches = (key: string) => key === specifier || (key.endsWith("/") && specifier.startsWith(key));
  const [key] = Object.keys(imports)
    .filter(matches)
    .sort((a, b) => b.length - a.length);
  return key === undefined ? undefined : imports[key] + specifier.slice(key.length);
}

const isInstalled = (path: string) => /[\\/]node_modules[\\/]/.test(path);
const isAddress = (specifier: string) => /^(\.{0,2}\/|[a-z]+:)/i.test(specifier);
const ENTRY = "page-entry:";

/**
 * Bundles a page's modules into one script, so that they share what they import. It hands `HOOKS.setModules` a function
 * for each entry, which runs that entry when it is called.
 */
export async function bundleModules(entries: ModuleEntry[], imports: ImportMap, sources: Sources) {
  const esbuild: typeof import("esbuild") = requirePackage("esbuild");
  const { folder } = sources;
  /** esbuild would keep only the text of an error that a plugin throws. */
  let failure: unknown;
  const keepingErrors =
    <Args, Result>(callback: (args: Args) => Result) =>
    async (args: Args): Promise<Awaited<Result>> => {
      try {
        return await callback(args);
      } catch (error) {
        failure ??= error;
        throw error;
      }
    };

  async function resolvePackage(build: PluginBuild, request: PackageRequest): Promise<OnResolveResult> {
    const installed = sources.needPackage(request);
    // p5's ready-made builds load several times faster than its hundreds of modules.
    const isWholeP5 = request.name === "p5" && !request.file;
    const file = isWholeP5 && majorOf(installed.manifest.version) === "2" ? "lib/p5.esm.js" : request.file;
    const path = file || isWholeP5 ? fileInPackage({ ...request, file }, installed) : undefined;
    if (path) return { path };
    const name = pathFrom(installed.folder.replace(/(.*node_modules).*/, "$1"), installed.folder);
    return build.resolve(file ? `${name}/${file}` : name, {
      kind: "import-statement",
      resolveDir: installed.folder,
      pluginData: "own",
    });
  }

  function resolveImport(build: PluginBuild, args: OnResolveArgs) {
    if (args.pluginData === "own") return undefined;
    let { path: specifier, importer } = args;
    if (specifier.startsWith(ENTRY)) {
      const index = specifier.slice(ENTRY.length);
      const entry = entries[Number(index)];
      if ("code" in entry) return { path: entry.path, suffix: `?${index}` };
      ({ specifier, importer } = entry);
    }
    const mapped = mapImport(specifier, imports);
    if (specifier.startsWith("data:") || (isInstalled(importer) && !mapped && !/^https?:/.test(specifier)))
      return undefined;
    if (args.kind === "url-token" || (args.kind === "import-rule" && /^(https?:)?\/\//.test(specifier))) {
      return {
        path:
          isAddress(specifier) && !specifier.startsWith(".")
            ? specifier
            : new URL(specifier, addressOf(pathFrom(folder, importer))).href,
        external: true,
      };
    }
    const base = mapped ? sources.address : addressOf(pathFrom(folder, importer));
    const address = mapped ?? specifier;
    const found = isAddress(address)
      ? sources.find(address, base)
      : packageRequest(new URL(`https://unpkg.com/${address}`));
    if (typeof found !== "string") return found && resolvePackage(build, found);
    // Code written for a bundler leaves out extensions.
    const path = ["", ".js", ".ts", "/index.js", "/index.ts"].map((ending) => join(found + ending)).find(isFile);
    return path ? { path } : { errors: [{ text: `There is no file ${found}` }] };
  }

  const plugin = {
    name: "page",
    setup(build: PluginBuild) {
      build.onResolve(
        { filter: /./ },
        keepingErrors((args) => resolveImport(build, args)),
      );
      build.onLoad(
        { filter: /\.([cm]?[jt]s|html?|json|css)$/i, namespace: "file" },
        keepingErrors(({ path, suffix }) => {
          const inline = suffix ? (entries[Number(suffix.slice(1))] as ScriptText) : undefined;
          const script = inline ?? wholeFile(sources.read(path), path);
          const loader = /\.json$/i.test(path)
            ? "json"
            : /\.css$/i.test(path)
              ? "css"
              : /ts$/i.test(path)
                ? "ts"
                : "js";
          if (loader !== "js" || isInstalled(path) || /\.min\.js$/i.test(path))
            return { contents: script.code, loader };
          // Padded, so that the source map gives places in the HTML file.
          const padding = "\n".repeat(script.line) + " ".repeat(script.column);
          return { contents: padding + sources.rewrite(script, "module"), loader, resolveDir: dirname(path) };
        }),
      );
    },
  };

  const starters = entries.map((_, index) => `() => import("${ENTRY}${index}")`);
  const { outputFiles } = await esbuild
    .build({
      absWorkingDir: folder,
      stdin: { contents: `${HOOKS}.setModules([${starters.join(", ")}]);`, resolveDir: folder },
      outfile: "page.js",
      write: false,
      bundle: true,
      format: "esm",
      banner: { js: '(function () { "use strict";' },
      footer: { js: "})();" },
      define: { "import.meta.url": JSON.stringify(sources.address) },
      supported: { "exponent-operator": false, "import-meta": false },
      tsconfigRaw: {},
      plugins: [plugin],
      sourcemap: "external",
      sourcesContent: false,
      logLevel: "silent",
    })
    .catch((error: BuildFailure) => {
      // The suffix that tells an HTML file's modules apart is no part of its name.
      for (const { location } of error.errors ?? []) if (location) location.file = location.file.replace(/\?\d+$/, "");
      throw failure ?? (error.errors?.length ? new CompileError(error.errors, folder) : error);
    });
  const output = (ending: string) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  const styles = output(".css").replace(/\/\*# sourceMappingURL.*/, "");
  return { code: output(".js"), map: output(".js.map"), styles };
}
