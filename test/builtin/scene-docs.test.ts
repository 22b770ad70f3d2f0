import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, startProgram, succeed } from "../support/cli.js";

test("docs/scenes.md is current; if not, run node scripts/scene-docs.js", async () => {
  const { stdout, stderr } = await startProgram(process.execPath, ["scripts/scene-docs.js", "--print"]).finished;
  expect(stderr).toBe("");
  expect(readFileSync(join(root, "docs/scenes.md"), "utf8")).toBe(stdout);
});

test("all seventeen scenes have a description, and every parameter has help", async () => {
  const scenes = JSON.parse((await succeed(["list", "--json"])).stdout);
  expect(scenes).toHaveLength(17);
  const unexplained = scenes.flatMap(({ name, description, params }) => [
    ...(description ? [] : [name]),
    ...Object.keys(params).flatMap((key) => (params[key].help ? [] : [`${name}: ${key}`])),
  ]);
  expect(unexplained).toEqual([]);
});
