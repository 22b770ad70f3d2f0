// Writes fonts/formulas.json: the TeX of the built-in scenes, typeset, so that they render without MathJax.
// With --print it goes to stdout instead.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outfile = `dist/formulas-${process.pid}.js`;
const contents = 'export * from "./mathjax.js"; export * from "./outlines.js";';
const options = { bundle: true, format: "esm", platform: "node", packages: "external" };
await build({ stdin: { contents, resolveDir: "src/kit/tex" }, outfile, ...options });
const { outlinesOf, texToSvg } = await import(`../${outfile}`);
rmSync(outfile);

const sources = readdirSync("scenes", { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .flatMap((name) => [...readFileSync(join("scenes", name), "utf8").matchAll(/\btex`([^`]*)`/g)])
  .map(([, source]) => source);
const formulas = sources.sort().map((source) => [source, outlinesOf(texToSvg(source, process.cwd()), source)]);
const text = `${JSON.stringify(Object.fromEntries(formulas), null, 2)}\n`;

if (process.argv.includes("--print")) process.stdout.write(text);
else writeFileSync("fonts/formulas.json", text);
