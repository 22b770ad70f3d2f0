import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { BuildFailure, BuildOptions, Message } from "esbuild";
import { UsageError } from "../base/errors.js";
import { shortHash } from "../base/hashes.js";
import { packagePath, requirePackage } from "../base/package.js";
import { readText } from "../base/text.js";
import { mathJaxVersion } from "../kit/tex/mathjax.js";
import type { PackageFont } from "../raster/text/font-packages.js";
import { PLUGINS, STRICT_MARK, WRITTEN } from "./module/bundle/plugins.js";
import { type FileHints, fileHintsIn, type Section, sectionsOf } from "./module/bundle/sections.js";

export interface SceneBundle {
  /** The body of a CommonJS module, whose `module.exports` becomes a promise for the scene file's exports. */
  code: string;
  /** The source map, with paths relative to the scene's folder. */
  map: string;
  /** Of the sources, the same in any folder and on any machine. */
  hash: string;
  /** Every source file, by absolute path. Once the scene is outlined, also every file that it may read as it runs. */
  files: string[];
  /** The stretches of `code` that the user wrote, as opposed to packages. */
  ownCode?: [start: number, end: number][];
  fileHints?: FileHints;
  /** The hash of each file and folder that it may read as it runs, by absolute path. Unknown until it is outlined. */
  readable?: Record<string, string>;
  /** The installed fonts that its text may use. Unknown until it is outlined. */
  fontPackages?: PackageFont[];
}

/** A scene that does not compile. `files` are those that the errors are in, for a watcher. */
export class CompileError extends UsageError {
  readonly files: string[];

  constructor(messages: Message[], folder: string) {
    const lines = messages.slice(0, 5).map(({ text, location }) => {
      if (!location) return text;
      const { file, line, column, lineText } = location;
      return `${relative(".", resolve(folder, file))}:${line}:${column + 1}: ${text}\n    ${lineText.trim().slice(0, 200)}`;
    });
    super(lines.join("\n"));
    this.files = messages.flatMap(({ location }) => (location ? [resolve(folder, location.file)] : []));
  }
}

const ENTRY = "motionsim-entry";
/** Stands for the file that the code is in, until the bundle is cut into its files. */
const THIS_FILE = "__motionsimThisFile";

/** What a file of a package is called wherever that is installed. Undefined for one of the user's own. */
function packagedName(path: string, entry: string): string | undefined {
  const scenes = packagePath(`scenes${sep}`);
  if (path.startsWith(packagePath("dist/figures"))) return "motionsim/figures";
  if (path.startsWith(scenes) && !entry.startsWith(scenes))
    return `motionsim/scenes/${relative(scenes, path).replaceAll(sep, "/")}`;
  return /^.*(node_modules\/.*)/.exec(relative(dirname(entry), path).replaceAll(sep, "/"))?.[1];
}

function hashSources(entry: string, names: string[], extras: string[]): string {
  const entries = names.map((name) => {
    const path = resolve(dirname(entry), name);
    const packaged = packagedName(path, entry);
    if (/\.wasm$/i.test(name)) return [packaged ?? name, shortHash(readFileSync(path))];
    // A package's user cannot save it again, so a stray byte in one is no reason to refuse it.
    const lenient = () => new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
    return [packaged ?? name, packaged ? lenient() : readText(path)];
  });
  return shortHash([...entries.map((entry) => JSON.stringify(entry)).sort(), ...extras].join("\n"));
}

function nearestTsconfig(folder: string): string | undefined {
  const found = ["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name)).find(existsSync);
  return found ?? (dirname(folder) === folder ? undefined : nearestTsconfig(dirname(folder)));
}

/** Only a tsconfig's paths count. The content hash does not cover it, so all that could change the code is set here. */
const tsconfigFor = (folder: string) =>
  JSON.stringify({
    extends: nearestTsconfig(folder),
    compilerOptions: {
      ...{ target: "esnext", useDefineForClassFields: true, experimentalDecorators: false, alwaysStrict: false },
      ...{ verbatimModuleSyntax: false, preserveValueImports: false, importsNotUsedAsValues: "remove" },
    },
  });

const optionsFor = (entry: string) =>
  ({
    absWorkingDir: dirname(entry),
    stdin: {
      contents: `import "motionsim:strict"; import * as scene from ${JSON.stringify(`./${basename(entry)}`)}; __motionsimDone(scene);`,
      resolveDir: dirname(entry),
      sourcefile: ENTRY,
    },
    outfile: "scene.js",
    write: false,
    bundle: true,
    platform: "node",
    target: "node20.19",
    // `**` differs between Node versions; compiled to `Math.pow` it gets the portable one.
    supported: { "exponent-operator": false },
    define: {
      "import.meta": `${THIS_FILE}.meta`,
      __dirname: `${THIS_FILE}.meta.dirname`,
      __filename: `${THIS_FILE}.meta.filename`,
      "require.resolve": `${THIS_FILE}.resolve`,
    },
    tsconfigRaw: tsconfigFor(dirname(entry)),
    plugins: PLUGINS,
    sourcemap: "external",
    sourcesContent: false,
    metafile: true,
    logLevel: "silent",
  }) as const satisfies BuildOptions;

async function build(entry: string) {
  const esbuild: typeof import("esbuild") = requirePackage("esbuild");
  const folder = dirname(entry);
  const failures: Message[][] = [];
  // Only the first format allows a top-level await, and only the second a `with` statement or an old octal number.
  for (const format of ["esm", "cjs"] as const) {
    try {
      return await esbuild.build({ ...optionsFor(entry), format });
    } catch (failure) {
      if (!(failure as BuildFailure).errors?.length) throw failure;
      failures.push((failure as BuildFailure).errors);
    }
  }
  const [messages] = failures.sort((a, b) => a.length - b.length);
  const error = new CompileError(messages, folder);
  // Text in another encoding gives errors that do not say so.
  for (const file of error.files.filter((file) => !packagedName(file, entry) && existsSync(file))) {
    try {
      readText(file);
    } catch (unreadable) {
      error.message = (unreadable as Error).message;
    }
  }
  throw error;
}

/**
 * Tells each file's code where it is, and puts the ES modules in a strict async function. CommonJS modules stay before
 * that, as strict or sloppy as they were written. No line moves, so the source map holds.
 */
const finish = ({ name, code }: Section): Section => ({
  name,
  code: code
    .replaceAll(THIS_FILE, () => `__motionsimFile(${JSON.stringify(name)})`)
    // That would put a getter before each of the kit's functions, which costs more than calling a small one.
    .replace(/__toESM\((require_motionsim\d*\(\))(, 1)?\)/g, "$1")
    .replace(STRICT_MARK, 'module.exports = (async () => { "use strict";')
    .replace(/^__motionsimDone\((.*)\);$/m, "return [$1]; })();"),
});

/** Compiles a scene file with all that it imports, apart from motionsim, the canvas and Node's own modules. */
export async function bundleScene(path: string): Promise<SceneBundle> {
  const entry = resolve(path);
  const folder = dirname(entry);
  const { outputFiles, metafile } = await build(entry);
  const output = (suffix: string) => outputFiles.find((file) => file.path.endsWith(suffix))?.text as string;
  const isFile = (name: string) => name !== ENTRY && !name.startsWith("(disabled)") && !name.startsWith(`${WRITTEN}:`);
  const packaged = (name: string) => packagedName(resolve(folder, name), entry);
  const isUsed = (name: string) =>
    !packaged(name)?.startsWith("motionsim/scenes/") || metafile.outputs["scene.js"].inputs[name]?.bytesInOutput > 0;
  const names = Object.keys(metafile.inputs).filter((name) => isFile(name) && isUsed(name));

  const sections = sectionsOf(output(".js"), Object.keys(metafile.inputs)).map(finish);
  const fromFiles = sections.filter(({ name }) => name && isFile(name));
  const own = new Set(fromFiles.filter(({ name }) => !packaged(name) && /\.[cm]?[jt]sx?$/i.test(name)));
  const ownCode: [number, number][] = [];
  let code = "";
  for (const section of sections) {
    if (own.has(section)) ownCode.push([code.length, code.length + section.code.length]);
    code += section.code;
  }

  const typesets = code.includes(".typesetTex") && !entry.startsWith(packagePath("scenes"));
  const files = names.map((name) => resolve(folder, name));
  const packages = fromFiles.filter(({ name }) => packaged(name));
  return {
    code,
    map: output(".map"),
    hash: hashSources(entry, names, typesets ? [`mathjax ${mathJaxVersion(folder)}`] : []),
    files,
    ownCode,
    fileHints: fileHintsIn([...own], packages, folder),
  };
}
