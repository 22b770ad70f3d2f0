import { basename, dirname, relative, resolve } from "node:path";
import type { BuildFailure, Message, Plugin } from "esbuild";
import { UsageError } from "../base/errors.js";
import { shortHash } from "../base/hashes.js";
import { packagePath, requirePackage } from "../base/package.js";
import { readText } from "../base/text.js";

export interface SceneBundle {
  code: string;
  /** The source map, with paths relative to the scene's folder. */
  map: string;
  /** Of the sources, the same in any folder and on any machine. */
  hash: string;
  /** Every source file, by absolute path. */
  files: string[];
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

/** A scene must see imported text as the content hash does, or one hash could stand for two simulations. */
const textFiles: Plugin = {
  name: "text",
  setup: (build) =>
    build.onLoad({ filter: /\.(csv|txt)$/i }, ({ path }) => ({ contents: readText(path), loader: "text" })),
};

/** These are bundled from this copy of motionsim, so they work where the package is not installed. */
const ownModules: Plugin = {
  name: "motionsim",
  setup(build) {
    build.onResolve({ filter: /^motionsim\/figures$/ }, () => ({ path: packagePath("dist/figures.js") }));
  },
};

function hashSources(folder: string, names: string[]): string {
  const entries = names.map((name) => [
    // Where a package is installed is no part of the scene.
    resolve(folder, name) === packagePath("dist/figures.js")
      ? "motionsim/figures"
      : name.replace(/^.*node_modules\//, "node_modules/"),
    readText(resolve(folder, name)),
  ]);
  const sorted = entries.map((entry) => JSON.stringify(entry)).sort();
  return shortHash(sorted.join("\n"));
}

/** Compiles a scene file with all that it imports, apart from motionsim, the canvas and Node's own modules. */
export async function bundleScene(path: string): Promise<SceneBundle> {
  const esbuild: typeof import("esbuild") = requirePackage("esbuild");
  const folder = dirname(resolve(path));
  const { outputFiles, metafile } = await esbuild
    .build({
      absWorkingDir: folder,
      entryPoints: [`./${basename(path)}`],
      outfile: "scene.js",
      write: false,
      bundle: true,
      format: "cjs",
      platform: "node",
      target: "node20.19",
      external: ["motionsim", "@napi-rs/canvas"],
      // `**` differs between Node versions; compiled to `Math.pow` it gets the portable one.
      supported: { "exponent-operator": false },
      // A tsconfig.json nearby must not change what a scene means, since the content hash does not cover it.
      tsconfigRaw: {},
      banner: { js: '"use strict";' },
      plugins: [textFiles, ownModules],
      sourcemap: "external",
      sourcesContent: false,
      metafile: true,
      logLevel: "silent",
    })
    .catch((failure: BuildFailure) => {
      throw failure.errors?.length ? new CompileError(failure.errors, folder) : failure;
    });
  const output = (suffix: string) => outputFiles.find((file) => file.path.endsWith(suffix))?.text as string;
  const names = Object.keys(metafile.inputs).filter((name) => !name.startsWith("(disabled)"));
  const files = names.map((name) => resolve(folder, name));
  return { code: output(".js"), map: output(".map"), hash: hashSources(folder, names), files };
}
