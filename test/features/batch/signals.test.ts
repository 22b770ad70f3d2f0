import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { start } from "../../support/cli.js";
import { pixelAt, readPng } from "../../support/decode.js";
import { owned, until } from "../../support/farm.js";
import { batch, project } from "./project.js";

test("Ctrl-C keeps what was finished", async () => {
  const cwd = project(["{ scene: ./box.js, out: short.gif }", "{ scene: ./box.js, out: long.gif, frames: 500000 }"]);
  const { child, finished } = start(["batch"], { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, "short.gif")), { timeout: 60_000 });
  child.kill("SIGINT");
  expect((await finished).code).toBe(130);
  expect(await batch(cwd, ["--check"], { code: 1 })).toEqual({ "short.gif": "current", "long.gif": "stale: missing" });
});

test("--watch rebuilds what a save makes stale, and outlives a scene that is broken for a while", async () => {
  const cwd = project([
    "{ scene: ./box.js, frame: 0, out: box.png }",
    "{ scene: circle, frame: 0, size: 20p, out: circle.png }",
  ]);
  const { child, finished, output } = owned(start(["batch", "--watch"], { cwd }));
  const rounds = (count) => until(() => output().stderr.split("Watching").length > count);
  await rounds(1);
  writeFileSync(join(cwd, "color.js"), "export const color = ;");
  await rounds(2);
  expect(output().stderr).toContain("color.js:1");
  writeFileSync(join(cwd, "color.js"), 'export const color = "blue";');
  await until(() => /built +box.png .*scene changed\ncurrent +circle.png/.test(output().stdout));
  expect(pixelAt(readPng(join(cwd, "box.png")), 1, 1)).toEqual([0, 0, 255, 255]);
  child.kill("SIGINT");
  expect((await finished).code).toBe(130);
});
