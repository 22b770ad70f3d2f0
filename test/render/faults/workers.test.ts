import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { start, succeed, tempFolder, withOutside } from "../../support/cli.js";
import { decodeFrames } from "../../support/decode.js";
import { digest, hasEnded, until } from "../../support/farm.js";

/** A folder with a scene whose `statement` runs in each step, but only in a worker's own process. */
const sceneWith = (statement, files = {}) =>
  tempFolder({
    "s.js": `export default { size: [200, 150], init: () => [], draw(ctx, _, { time }) { ctx.fillRect(time * 9, 9, 9, 9) },
        step(list, { tick }) { if (outside.ppid !== ${process.pid}) { ${statement} } } };`,
    ...files,
  });
const RENDER = ["render", "s.js", "-o", "out.gif", "--frames", 400, "--jobs", 2];
const HANG = 'outside.write("pid", String(outside.pid)); for (;;);';

async function hangingRender() {
  const cwd = sceneWith(HANG);
  const render = start(RENDER, { cwd, env: withOutside() });
  const pid = () => existsSync(join(cwd, "pid")) && Number(readFileSync(join(cwd, "pid"), "utf8"));
  await until(pid);
  return { ...render, cwd, worker: pid() };
}

test("a second worker has its own process, and what it logs is shown", async () => {
  const cwd = sceneWith('if (tick === 7) console.log("from afar");');
  const { stdout, stderr } = await succeed(RENDER, { cwd, env: withOutside() });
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

test("workers that pass the memory limit together are halved, and the scene is not blamed", async () => {
  const cwd = tempFolder({
    "s.js": `export default { size: [8, 8], init: () => new Uint8Array(2e8).fill(1), observe: () => 0,
      step(_, { tick }) { if (tick === 0) outside.append("starts", "x"); }, draw() {} };`,
  });
  const env = { MOTIONSIM_MEMORY_MB: "700", ...withOutside() };
  await succeed(["render", "s.js", "-o", "out.wav", "--frames", 200, "--jobs", 4], { cwd, env });
  expect(readFileSync(join(cwd, "starts"), "utf8").length).toBeGreaterThan(1);
});

test("there are no more workers than fit in the memory limit", async () => {
  const args = ["render", "bounce", "-o", "out/", "--frames", 48, "--size", "40p", "--jobs", 16, "--json"];
  const { stdout } = await succeed(args, { cwd: tempFolder(), env: { MOTIONSIM_MEMORY_MB: "200" } });
  expect(JSON.parse(stdout).workers).toBe(2);
});

test("where no process can start, threads draw the same bytes", async () => {
  const cwd = sceneWith("", { "refuse.cjs": 'if (process.send) { console.error("no exec"); process.exit(126); }' });
  await succeed(RENDER, { cwd, env: withOutside() });
  const expected = digest(join(cwd, "out.gif"));
  const { stderr } = await succeed(RENDER, { cwd, env: withOutside("--require ./refuse.cjs") });
  expect([digest(join(cwd, "out.gif")), stderr.includes("no exec")]).toEqual([expected, false]);
});

test("stopping a stuck render starts no workers for the chunks that were waiting", async () => {
  const cwd = sceneWith(HANG, { "count.cjs": 'if (process.send) require("node:fs").appendFileSync("starts", "x");' });
  const args = ["render", "s.js", "-o", "out.gif", "--frames", 20_000, "--jobs", 3];
  const { child, finished } = start(args, { cwd, env: withOutside("--require ./count.cjs") });
  await until(() => existsSync(join(cwd, "pid")));
  child.kill("SIGINT");
  expect([(await finished).code, readFileSync(join(cwd, "starts"), "utf8")]).toEqual([130, "xx"]);
});

test("without --jobs, chunks do not wait for a worker's process that is slow to start", async () => {
  const cwd = sceneWith("", { "stall.cjs": "if (process.send) for (;;);" });
  await succeed(RENDER.slice(0, -2), { cwd, env: withOutside("--require ./stall.cjs") });
  expect(decodeFrames(join(cwd, "out.gif")).length).toBe(400);
});
