import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { start, succeed, tempFolder } from "../../support/cli.js";
import {
  chimeProject,
  closedGate,
  digest,
  otherFfmpeg,
  owned,
  reference,
  startRedis,
  startWorker,
  until,
  wrappedFfmpeg,
} from "../../support/farm.js";

/** A queued render whose only worker is held in the third of four chunks. */
async function heldRender({ renderFlags = ["--wait", "100s"], workerFlags = [] } = {}) {
  const [redis, parts, cwd, gate] = [
    await startRedis(),
    tempFolder(),
    chimeProject({ "out.mp4": "older" }),
    closedGate(),
  ];
  const addWorker = (env, ...flags) => startWorker(redis.url, parts, { cwd, env }, ...flags);
  const worker = await addWorker(gate.env, ...workerFlags);
  const args = ["render", "chime.ts", "-o", "out.mp4", "--queue", redis.url, "--parts", parts, "--time-limit", "150s"];
  const render = owned(start([...args, ...renderFlags], { cwd }));
  await gate.reached();
  const expectWhole = async (result) => {
    expect(result.code, result.stderr).toBe(0);
    expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
    expect(readdirSync(cwd).sort()).toEqual(["chime.ts", "out.mp4"]);
  };
  const expectFailure = async (message) => {
    expect(await render.finished).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(readFileSync(join(cwd, "out.mp4"), "utf8")).toBe("older");
  };
  return { redis, parts, cwd, gate, worker, args, render, addWorker, expectWhole, expectFailure };
}

test("a worker killed mid-chunk: another draws that chunk", async () => {
  const { worker, render, parts, addWorker, expectWhole } = await heldRender({ workerFlags: ["--lock-time", "1s"] });
  worker.child.kill("SIGKILL");
  await until(() => render.output().stderr.includes("has no workers"));
  const next = await addWorker({}, "--lock-time", "1s");
  await expectWhole(await render.finished);
  expect(next.output().stdout).toContain("Drew frames 210-314");
  expect(readdirSync(parts)).toEqual([]);
});

test("a worker told to stop hands its chunk back, without waiting for its lock to run out", async () => {
  const { worker, render, addWorker, expectWhole } = await heldRender({ workerFlags: ["--lock-time", "3600s"] });
  worker.child.kill("SIGTERM");
  expect((await worker.finished).code).toBe(130);
  await addWorker();
  await expectWhole(await render.finished);
});

test("a frozen worker wakes after its chunk was done by another, and serves on", async () => {
  const { worker, gate, render, args, cwd, addWorker, expectWhole } = await heldRender({
    workerFlags: ["--lock-time", "1s"],
  });
  worker.child.kill("SIGSTOP");
  const next = await addWorker({}, "--lock-time", "1s");
  await expectWhole(await render.finished);
  next.child.kill("SIGKILL");
  gate.open();
  worker.child.kill("SIGCONT");
  await expectWhole(await succeed([...args, "--wait", "100s"], { cwd }));
});

test("Redis restarted, and every job lost: the render and its worker carry on", async () => {
  const { redis, gate, worker, render, expectWhole } = await heldRender();
  await redis.stop();
  await until(() => [render, worker].every(({ output }) => output().stderr.includes("Lost the queue")));
  gate.open();
  await redis.launch();
  await expectWhole(await render.finished);
  expect(worker.output().stdout.match(/Drew/g)).toHaveLength(4);
});

test("Redis restarted under an idle worker", async () => {
  const [redis, parts, cwd] = [await startRedis(), tempFolder(), chimeProject()];
  await startWorker(redis.url, parts, { cwd });
  await redis.stop();
  await redis.launch();
  await succeed(["render", "chime.ts", "-o", "out.gif", "--queue", redis.url, "--parts", parts, "--wait", "100s"], {
    cwd,
  });
  expect(digest(join(cwd, "out.gif"))).toEqual(await reference("out.gif"));
});

test("Redis gone for good: the render fails, the worker can be stopped, and what was drawn is not drawn again", async () => {
  const { redis, worker, cwd, args, addWorker, expectFailure, expectWhole } = await heldRender({
    renderFlags: ["--wait", "0.5s"],
  });
  await redis.stop();
  await expectFailure(/error: Lost the queue/);
  worker.child.kill("SIGINT");
  expect((await worker.finished).code).toBe(130);
  await redis.launch();
  const next = await addWorker();
  await expectWhole(await succeed(args, { cwd }));
  expect(next.output().stdout.match(/(Found|Drew)/g)).toEqual(["Found", "Found", "Drew", "Drew"]);
});

test("the render killed: the same command finishes it", async () => {
  const { gate, worker, render, cwd, args, expectWhole } = await heldRender();
  render.child.kill("SIGKILL");
  await render.finished;
  gate.open();
  await expectWhole(await succeed([...args, "--resume"], { cwd }));
  expect(worker.output().stdout.match(/Drew/g)).toHaveLength(4);
});

test("workers with two ffmpeg builds: their parts are not joined", async () => {
  const { addWorker, expectFailure } = await heldRender();
  await addWorker(otherFfmpeg().env);
  await expectFailure(/part-0003 was made on .* ffmpeg 99\.0/);
});

test("ffmpeg killed on a worker: the chunk is tried again", async () => {
  const [{ url }, parts, cwd] = [await startRedis(), tempFolder(), chimeProject()];
  const { env } = wrappedFfmpeg('[ "$1" != -encoders ] && mkdir "$0.once" 2>/dev/null && kill -9 $$');
  const worker = await startWorker(url, parts, { cwd, env });
  await succeed(["render", "chime.ts", "-o", "out.mp4", "--queue", url, "--parts", parts], { cwd });
  expect(worker.output().stderr).toContain("ffmpeg was killed");
  expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
});

test("a scene that eats all memory fails its render, and the worker serves the next", async () => {
  const greedy =
    "export default { init: () => [], step(list) { for (let i = 0; i < 20; i++) list.push(new Uint8Array(4e7).fill(1)); for (;;); }, draw() {} };";
  const [{ url }, parts, cwd] = [await startRedis(), tempFolder(), chimeProject({ "greedy.js": greedy })];
  await startWorker(url, parts, { cwd, env: { MOTIONSIM_MEMORY_MB: "500" } });
  const flags = ["-o", "out.gif", "--queue", url, "--parts", parts];
  const { code, stderr } = await start(["render", "greedy.js", "--frames", 5, ...flags], { cwd }).finished;
  expect([code, stderr]).toEqual([1, expect.stringContaining("ran out of memory")]);
  await succeed(["render", "chime.ts", ...flags], { cwd });
});
