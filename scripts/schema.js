// Writes schema/motionsim.schema.json from the checks that read the project file.
import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outfile = "dist/json-schema.js";
const options = { bundle: true, format: "esm", platform: "node", packages: "external" };
await build({ entryPoints: ["src/features/project/json-schema.ts"], outfile, ...options });
const { projectJsonSchema } = await import(`../${outfile}`);
rmSync(outfile);
writeFileSync("schema/motionsim.schema.json", `${JSON.stringify(projectJsonSchema(), null, 2)}\n`);
