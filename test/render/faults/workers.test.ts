import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run, start, succeed, tempFolder } from "../../support/cli.js";
import { decodeFrames } from "../../support/decode.js";
import { digest, hasEnded, until } from "../../support/farm.js";

/** A folder with a scene whose `statement` runs in each step, but only in a worker's own process. Others wait for one. */
const sceneWith = (statement, files = {}) =>
  tempFolder({
    "s.js": `import { existsSync, writeFileSync } from "node:fs";
      export default { size: [200, 150], init: () => [], draw(ctx, _, { time }) { ctx.fillRect(time * 9, 9, 9, 9) },
        step(list, { tick }) {
          if (process.ppid !== ${process.pid}) { writeFileSync("begun", ""); ${statement} }
          else while (!existsSync("begun"));
        } };`,
    ...files,
  });
const RENDER = ["render", "s.js", "-o", "out.gif", "--frames", 400, "--jobs", 2];
const HANG = 'writeFileSync("pid", String(process.pid)); for (;;);';

async function hangingRender() {
  const cwd = sceneWith(HANG);
  const render = start(RENDER, { cwd });
  const pid = () => existsSync(join(cwd, "pid")) && Number(readFileSync(join(cwd, "pid"), "utf8"));
  await until(pid);
  return { ...render, cwd, worker: pid() };
}

test("a second worker has its own process, and what it logs is shown", async () => {
  const cwd = sceneWith('if (tick === 7) console.log("from afar");');
  const { stdout, stderr } = await succeed(RENDER, { cwd });
  expect([stdout.includes("afar"), stderr.includes("from afar")]).toEqual([false, true]);
});

test.each([
  ["SIGKILL", null],
  ["SIGINT", 130],
])("a worker stuck in a step ends with a render that gets %s", async (signal, code) => {
  const { child, finished, worker } = await hangingRender();
  child.kill(signal);
  expect((await finished).code).toBe(code);
  await until(() => hasEnded(worker));
});

test("a worker's process that is killed fails the render, and says how", async () => {
  const { finished, worker, cwd } = await hangingRender();
  process.kill(worker, "SIGKILL");
  expect(await finished).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("A worker stopped: it ended with SIGKILL"),
  });
  expect(existsSync(join(cwd, "out.gif"))).toBe(false);
});

test("the memory of a worker's process counts toward the limit", async () => {
  const cwd = sceneWith("for (;;) if (list.length < 80) list.push(new Uint8Array(1e7).fill(1));");
  const { code, stderr } = await run(RENDER, { cwd, env: { MOTIONSIM_MEMORY_MB: "400" } });
  expect([code, stderr]).toEqual([1, expect.stringContaining("ran out of memory, at the limit of 400 MB")]);
});

test("where no process can start, threads draw the same bytes", async () => {
  const cwd = sceneWith("", { "refuse.cjs": 'if (process.send) { console.error("no exec"); process.exit(126); }' });
  await succeed(RENDER, { cwd });
  const expected = digest(join(cwd, "out.gif"));
  const { stderr } = await succeed(RENDER, { cwd, env: { NODE_OPTIONS: "--require ./refuse.cjs" } });
  expect([digest(join(cwd, "out.gif")), stderr.includes("no exec")]).toEqual([expected, false]);
});

test("stopping a stuck render starts no workers for the chunks that were waiting", async () => {
  const cwd = sceneWith(HANG, { "count.cjs": 'if (process.send) require("node:fs").appendFileSync("starts", "x");' });
  const args = ["render", "s.js", "-o", "out.gif", "--frames", 20_000, "--jobs", 3];
  const { child, finished } = start(args, { cwd, env: { NODE_OPTIONS: "--require ./count.cjs" } });
  await until(() => existsSync(join(cwd, "pid")));
  child.kill("SIGINT");
  expect([(await finished).code, readFileSync(join(cwd, "starts"), "utf8")]).toEqual([130, "xx"]);
});

test("chunks do not wait for a worker's process that is slow to start", async () => {
  const cwd = sceneWith("", { begun: "", "stall.cjs": "if (process.send) for (;;);" });
  await succeed(RENDER, { cwd, env: { NODE_OPTIONS: "--require ./stall.cjs" } });
  expect(decodeFrames(join(cwd, "out.gif")).length).toBe(400);
});

test("a small job whose frames are slow gets a second worker", async () => {
  const cwd = tempFolder({
    "s.js": `import { appendFileSync } from "node:fs";
      export default { size: [40, 30], draw() {
        appendFileSync("drawers", process.pid + "\\n");
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);
      } };`,
  });
  await succeed(["render", "s.js", "-o", "frames/", "--frames", 96, "--jobs", 2], { cwd });
  expect(new Set(readFileSync(join(cwd, "drawers"), "utf8").trim().split("\n")).size).toBe(2);
});
