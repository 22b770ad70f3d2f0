// Compiles the benchmark, which is TypeScript, and runs it. `npm run bench -- --help` lists its options.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
await import("./build.js");
await build({
  entryPoints: ["test/bench/main.ts", "test/bench/plain.ts", "test/bench/browser-capture.ts"],
  outdir: ".bench",
  bundle: true,
  format: "esm",
  platform: "node",
  external: [...Object.keys(dependencies), "playwright-core"],
});
await import("../.bench/main.js");
