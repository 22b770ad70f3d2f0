// Builds dist/: the bundled code, the built-in scenes ready to evaluate, and the notices of what is bundled.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { buildFigures } from "./build-figures.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const sources = readdirSync("src", { recursive: true }).map((name) => join("src", name));
const named = (files) => files.map((file) => ({ in: file, out: basename(file, ".ts") }));

rmSync("dist", { recursive: true, force: true });

// Development dependencies that the source imports are bundled, because loading their many small files would
// dominate start-up.
const forNode = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.19",
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  legalComments: "none",
  metafile: true,
};

const library = await build({
  ...forNode,
  entryPoints: named([...sources.filter((file) => /^src.[\w-]+\.ts$/.test(file)), "src/scene/bundle.ts"]),
  format: "esm",
  splitting: true,
});

// The command line and each `*-worker.ts` start a process or a thread. One CommonJS file loads faster than a graph of
// ES modules, and still runs each module only when it is first imported.
const forPrograms = {
  ...forNode,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  // `require` is quicker than the ES module loader.
  supported: { "dynamic-import": false },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
};
const programs = await build({
  ...forPrograms,
  entryPoints: named(["src/cli/main.ts", ...sources.filter((file) => file.endsWith("-worker.ts"))]),
});

// Every `*.lazy.ts` is a large library that few runs need. It is built once, and not into each program.
const lazy = await build({ ...forPrograms, entryPoints: named(sources.filter((file) => file.endsWith(".lazy.ts"))) });

/** Lets code that also runs outside a sandbox be bundled for the inside of one. */
const forSandbox = {
  name: "sandbox",
  setup(build) {
    // There, Math itself is the portable one.
    build.onLoad({ filter: /src.sim.math\.ts$/ }, () => ({ contents: "export const portable = Math;" }));
    // A file may import one of Node's modules for functions that are left out.
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, external: true, sideEffects: false }));
  },
};

// Every `*.sandbox.ts` is evaluated inside a scene's global scope, where Node's modules do not exist.
const inSandbox = await build({
  entryPoints: named(sources.filter((file) => file.endsWith(".sandbox.ts"))),
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  format: "cjs",
  platform: "browser",
  supported: { "exponent-operator": false },
  // linkedom tries to load this, and does without it.
  external: ["canvas"],
  plugins: [forSandbox],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: "none",
  metafile: true,
});

// This sets up that global scope. It keeps the `**` operator, which the portable `Math.pow` is built on.
const prelude = await build({
  entryPoints: ["src/scene/sandbox/inside/prelude.ts"],
  outfile: "dist/prelude.sandbox.cjs",
  bundle: true,
  format: "cjs",
  platform: "browser",
  banner: { js: '"use strict";' },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: "none",
  metafile: true,
});

const figures = await buildFigures();

// A scene that imports "motionsim/scenes" gets their source. This is for programs that Node runs itself.
await build({
  ...forNode,
  entryPoints: [{ in: "scenes/index.ts", out: "builtin-scenes" }],
  format: "esm",
  external: ["motionsim", "motionsim/figures"],
});

// Every `*.browser.ts` is the script of a page that we serve or write, with its styles.
await build({
  entryPoints: named(sources.filter((file) => file.endsWith(".browser.ts"))),
  outdir: "dist",
  bundle: true,
  format: "iife",
  minify: true,
});

const { bundleScene } = await import("../dist/bundle.js");
mkdirSync("dist/scenes");
for (const entry of readdirSync("scenes", { withFileTypes: true })) {
  const file = entry.isDirectory() ? join("scenes", entry.name, "index.ts") : join("scenes", entry.name);
  if (entry.name === "index.ts" || !existsSync(file)) continue;
  const { code, map, hash } = await bundleScene(file);
  writeFileSync(`dist/scenes/${basename(entry.name, ".ts")}.json`, JSON.stringify({ code, map, hash }));
}

const packagesByLicence = new Map();
const bundled = [library, programs, lazy, inSandbox, prelude, figures]
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .map((file) => /^.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(file));
for (const [folder, name] of new Map(bundled.filter(Boolean).map(([folder, name]) => [folder, name]))) {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const text = files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
  packagesByLicence.set(text, [...(packagesByLicence.get(text) ?? []), name]);
}
const notices = [...packagesByLicence].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join(`\n${"=".repeat(80)}\n\n`));
