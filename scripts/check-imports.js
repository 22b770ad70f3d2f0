// Fails if an import in src/ goes against the order of the folders, leaves src/, or closes a circle.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/** Each folder imports only itself and those before it. Files directly in src/ are entry points, and come last. */
const ORDER = ["base", "sim", "kit", "raster", "scene", "encode", "render", "features", "library", "cli"];
/** A folder with more files than this has more than one job. cli has a file for each command. */
const MOST_FILES = 16;

const files = readdirSync("src", { recursive: true })
  .map((name) => `src/${name.replaceAll("\\", "/")}`)
  .filter((file) => /\.(ts|css)$/.test(file));

const rankOf = (file) => (posix.dirname(file) === "src" ? ORDER.length : ORDER.indexOf(file.split("/")[1]));

/** Types and late imports count too: they tie files together for a reader just the same. */
const importsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"(\.[^"]+)"/gm)].map(([, path]) =>
    posix.join(posix.dirname(file), path).replace(/\.js$/, ".ts"),
  );

const graph = new Map(files.map((file) => [file, importsOf(file)]));
const faults = [];

for (const [file, imports] of graph) {
  if (rankOf(file) < 0) faults.push(`${file} is in a folder that has no place in the order`);
  for (const target of imports) {
    if (!graph.has(target)) faults.push(`${file} imports ${target}, which is no file in src/`);
    else if (rankOf(target) > rankOf(file)) faults.push(`${file} imports ${target}, which comes after it`);
  }
}

const visited = new Set();
function findCircles(file, path) {
  if (path.includes(file)) faults.push(`A circle: ${[...path.slice(path.indexOf(file)), file].join(" > ")}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const target of graph.get(file) ?? []) findCircles(target, [...path, file]);
}
for (const file of files) findCircles(file, []);

for (const folder of new Set(files.map(posix.dirname))) {
  const count = files.filter((file) => posix.dirname(file) === folder).length;
  if (count > MOST_FILES && folder !== "src/cli") faults.push(`${folder} has ${count} files: split it by job`);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
