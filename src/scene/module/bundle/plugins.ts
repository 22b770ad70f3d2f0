import { readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { basename, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { messageOf } from "../../../base/errors.js";
import { packagePath } from "../../../base/package.js";
import { readText } from "../../../base/text.js";

/** The namespace of modules that we write, and that are no file. */
export const WRITTEN = "motionsim-module";

/** Where the bundle's ES modules begin. esbuild puts every CommonJS module before them. */
export const STRICT_MARK = "__motionsimStrict();";

export const NO_ADDONS =
  "is a native addon, which a scene cannot use: its results would depend on the machine. " +
  "Use a JavaScript or WebAssembly build of the package.";

/** The packages by which an addon finds its binary file at run time. */
const ADDON_LOADERS = ["bindings", "node-gyp-build", "node-gyp-build-optional-packages", "@mapbox/node-pre-gyp"];

/** Leaves motionsim, the canvas and Node's modules to the `require` of the scene's sandbox. */
const sandboxModules: Plugin = {
  name: "sandbox modules",
  setup(build) {
    build.onResolve({ filter: /^motionsim:strict$/ }, ({ path }) => ({ path, namespace: WRITTEN }));
    const names = [...new Set(["motionsim", "@napi-rs/canvas", ...ADDON_LOADERS, ...builtinModules])];
    build.onResolve({ filter: new RegExp(`^(node:.*|${names.join("|")})$`) }, ({ path, namespace }) =>
      namespace === WRITTEN ? { path, external: true } : { path, namespace: WRITTEN },
    );
    build.onLoad({ filter: /./, namespace: WRITTEN }, ({ path }) => {
      if (path === "motionsim:strict") return { contents: `${STRICT_MARK} export {};` };
      if (ADDON_LOADERS.includes(path)) return { contents: `module.exports = require("motionsim:addon-loader");` };
      return { contents: `module.exports = require(${JSON.stringify(path)});` };
    });
    build.onResolve({ filter: /^motionsim:addon-loader$/ }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /\.node$/ }, ({ path }) => ({ errors: [{ text: `${basename(path)} ${NO_ADDONS}` }] }));
  },
};

/** These are bundled from this copy of motionsim, so they work where the package is not installed. */
const ownModules: Plugin = {
  name: "motionsim",
  setup(build) {
    build.onResolve({ filter: /^motionsim\/figures$/ }, () => ({ path: packagePath("dist/figures.js") }));
    build.onResolve({ filter: /^motionsim\/scenes$/ }, () => ({ path: packagePath("scenes/index.ts") }));
    // What these two import only defines things, so the parts that a scene does not use are left out.
    build.onResolve({ filter: /^\.\/figures-\w+\.js$/ }, ({ path, resolveDir }) =>
      resolveDir === packagePath("dist") ? { path: resolve(resolveDir, path), sideEffects: false } : undefined,
    );
    build.onLoad({ filter: /[\\/]scenes[\\/]index\.ts$/ }, ({ path }) =>
      path === packagePath("scenes/index.ts")
        ? { contents: readText(path).replace(/(?<=")\.\//g, "motionsim:scenes/"), loader: "ts" }
        : undefined,
    );
    build.onResolve({ filter: /^motionsim:scenes\// }, ({ path }) => ({
      path: packagePath(path.replace("motionsim:", "").replace(/\.js$/, ".ts")),
      sideEffects: false,
    }));
  },
};

/** A scene must see imported text as the content hash does, or one hash could stand for two simulations. */
const textFiles: Plugin = {
  name: "text",
  setup: (build) =>
    build.onLoad({ filter: /\.(csv|tsv|txt)$/i }, ({ path }) => ({ contents: readText(path), loader: "text" })),
};

/** A `.wasm` file's default export is its bytes. If all that it imports is files, it has its own exports too. */
function webAssemblyModule(path: string): string {
  const bytes = readFileSync(path);
  const compiled = new WebAssembly.Module(bytes);
  const imports = [...new Set(WebAssembly.Module.imports(compiled).map(({ module }) => module))];
  const code = `const bytes = new Uint8Array(Buffer.from("${bytes.toString("base64")}", "base64")); export default bytes;`;
  if (!imports.every((name) => name.startsWith("."))) return code;
  const quoted = imports.map((name) => JSON.stringify(name));
  const linked = `{ ${quoted.map((name, i) => `${name}: import${i}`).join(", ")} }`;
  const names = WebAssembly.Module.exports(compiled).filter(({ name }) => name !== "default");
  return [
    ...quoted.map((name, i) => `import * as import${i} from ${name};`),
    code,
    `const instance = /* @__PURE__ */ new WebAssembly.Instance(/* @__PURE__ */ new WebAssembly.Module(bytes), ${linked});`,
    ...names.map(({ name }, i) => {
      const text = JSON.stringify(name);
      return `const export${i} = /* @__PURE__ */ (() => instance.exports[${text}])(); export { export${i} as ${text} };`;
    }),
  ].join("\n");
}

const webAssembly: Plugin = {
  name: "WebAssembly",
  setup: (build) =>
    build.onLoad({ filter: /\.wasm$/i }, ({ path }) => {
      try {
        return { contents: webAssemblyModule(path) };
      } catch (error) {
        return { errors: [{ text: `${basename(path)} is not valid WebAssembly: ${messageOf(error)}` }] };
      }
    }),
};

export const PLUGINS = [sandboxModules, ownModules, textFiles, webAssembly];
