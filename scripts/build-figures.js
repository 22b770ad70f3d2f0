// Builds "motionsim/figures", which is bundled into the scenes that import it, so that the others do not load it.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/**
 * d3 runs code as it loads, so a single file would put all of it into every scene. With each source file as an entry
 * point, the code falls into chunks (dist/figures-*.js), and a scene gets only those that it uses.
 */
export async function buildFigures() {
  const folder = "src/kit/figures";
  const parts = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts") && name !== "index.ts");
  const result = await build({
    entryPoints: [
      { in: join(folder, "index.ts"), out: "figures" },
      ...parts.map((name, index) => ({ in: join(folder, name), out: `unused/${index}` })),
    ],
    outdir: "dist",
    chunkNames: "figures-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    // A sandbox has none of Node's modules, and on this platform an import of one fails the build.
    platform: "browser",
    target: "es2023",
    external: ["motionsim"],
    // The comments that name the source files would make a scene's content hash depend on where node_modules is.
    minifyWhitespace: true,
    // So would the chunks' names, where node_modules is a link.
    preserveSymlinks: true,
    lineLimit: 200,
    legalComments: "none",
    metafile: true,
  });
  rmSync("dist/unused", { recursive: true });
  return result;
}
