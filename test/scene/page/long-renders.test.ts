import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { succeed, tempFolder } from "../../support/cli.js";
import { digest, startRedis, startWorker } from "../../support/farm.js";
import { project } from "./support.js";

const sketch = `function setup() { createCanvas(48, 32); background(0); }
function draw() { background(0, 20); circle(random(48), random(32), 6); }`;

test("a sketch has the bytes of one render from resumed shards and from the queue", async () => {
  const cwd = project({ "dots/sketch.js": sketch });
  const render = (out, ...flags) => succeed(["render", "./dots", "--frames", 70, "-o", out, ...flags], { cwd });
  await render("one.gif");

  for (const share of ["2/2", "1/2"]) await render("shards.gif", "--shard", share, "--parts", "parts");
  rmSync(join(cwd, "parts/part-0003"), { recursive: true });
  const { stderr } = await render("shards.gif", "--shard", "2/2", "--parts", "parts", "--resume");
  expect(stderr).toContain("1 of 2 chunks");
  await succeed(["merge", "parts", "-o", "shards.gif"], { cwd });

  const [{ url }, parts] = [await startRedis(), tempFolder()];
  await startWorker(url, parts, { cwd });
  await render("queue.gif", "--queue", url, "--parts", parts);

  for (const out of ["shards.gif", "queue.gif"]) expect(digest(join(cwd, out))).toBe(digest(join(cwd, "one.gif")));
});
