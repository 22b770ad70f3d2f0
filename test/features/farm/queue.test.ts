import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { Queue } from "bullmq";
import { expect, onTestFinished, test } from "vitest";
import { VERSION } from "../../../src/base/package.js";
import { QUEUE_NAME } from "../../../src/features/farm/chunk-job.js";
import { parseServer } from "../../../src/features/farm/server.js";
import { fail, root, startProgram, succeed, tempFolder, testScene, withOutside } from "../../support/cli.js";
import {
  chimeProject,
  closedPort,
  digest,
  OUTPUTS,
  reference,
  startRedis,
  startWorker,
  until,
} from "../../support/farm.js";

const queued = (url, parts, ...flags) => ["render", "chime.ts", "--queue", url, "--parts", parts, ...flags];

function openQueue(port) {
  const queue = new Queue(QUEUE_NAME, { connection: { host: "127.0.0.1", port } });
  onTestFinished(() => queue.close());
  return queue;
}

test("two workers in folders of their own give the bytes of one render, and the password shows nowhere", async () => {
  const { port } = await startRedis("--requirepass", "s3cr/et");
  const [url, parts, cwd] = [`redis://:s3cr%2Fet@127.0.0.1:${port}/2`, tempFolder(), chimeProject()];
  const homes = [chimeProject(), chimeProject()];
  const workers = await Promise.all([
    startWorker(url, parts, { cwd: homes[0] }),
    startWorker(`redis://127.0.0.1:${port}/2`, parts, { cwd: homes[1], env: { MOTIONSIM_QUEUE_PASSWORD: "s3cr/et" } }),
  ]);
  let printed = "";
  for (const out of OUTPUTS) {
    const { stdout, stderr } = await succeed(queued(url, parts, "-o", out, "--json"), { cwd });
    printed += stdout + stderr;
    expect(digest(join(cwd, out))).toEqual(await reference(out));
  }
  printed += workers.map(({ output }) => output().stdout + output().stderr).join("");
  expect(printed.match(/Drew frames/g)).toHaveLength(4 + 16 + 16);
  printed += await fail(1, queued(url.replace("et@", "wrong@"), parts), { cwd });
  printed += await fail(2, queued(url.replace("%2F", "/"), parts), { cwd });
  printed += await fail(2, ["render", "chime.ts", `--queu=${url}`], { cwd });
  expect(printed).toContain("WRONGPASS");
  expect(printed).not.toContain("s3cr");
  for (const home of homes) expect(readdirSync(home)).toEqual(["chime.ts"]);
  expect(readdirSync(parts)).toEqual([]);
});

test("a queue with no workers is reported, and is left empty", async () => {
  const [{ url, port }, parts, cwd] = [await startRedis(), tempFolder(), chimeProject()];
  // A worker on another of the server's databases will never see the jobs.
  await startWorker(`${url}/1`, parts, { cwd });
  expect(await fail(1, queued(url, parts, "--wait", "0.3s", "-o", "out.gif"), { cwd })).toMatch(
    /error: .* has no workers/,
  );
  expect(await openQueue(port).count()).toBe(0);
  expect(readdirSync(cwd)).toEqual(["chime.ts"]);
});

test("a closed port, and a server that never answers, are reported", async () => {
  const cwd = chimeProject();
  const url = `redis://127.0.0.1:${await closedPort()}`;
  expect(await fail(1, queued(url, "parts"), { cwd })).toMatch(
    `Cannot reach the queue at ${url}: connect ECONNREFUSED`,
  );
  expect(await fail(1, ["worker", "--queue", url, "--parts", "parts"], { cwd })).toContain("Cannot reach the queue");

  const mute = createServer((socket) => socket.resume().on("error", () => {}));
  await new Promise((resolve) => mute.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => mute.close());
  expect(await fail(1, queued(`redis://127.0.0.1:${mute.address().port}`, "parts"), { cwd })).toContain(
    "Cannot reach the queue",
  );
});

test("without BullMQ it says what to install", async () => {
  const cwd = chimeProject();
  for (const name of ["bin", "dist", "package.json"]) cpSync(join(root, name), join(cwd, name), { recursive: true });
  mkdirSync(join(cwd, "node_modules/@napi-rs"), { recursive: true });
  for (const name of Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).dependencies)) {
    symlinkSync(join(root, "node_modules", name), join(cwd, "node_modules", name));
  }
  const args = ["bin/motionsim.js", ...queued(`redis://127.0.0.1:${await closedPort()}`, "parts")];
  const { code, stderr } = await startProgram(process.execPath, args, { cwd, env: { NODE_PATH: "" } }).finished;
  expect([code, stderr]).toEqual([1, expect.stringContaining("npm install bullmq ioredis")]);
});

test("a worker runs only its own, unchanged copy of a scene, and lives on after refusing", async () => {
  const marks = tempFolder();
  const marking = `if (globalThis.outside?.env("IS_WORKER")) outside.write(${JSON.stringify(join(marks, "ran"))});
    export default { draw() {} };`;
  const throwing =
    "export default {\n  step(_, { tick }) {\n    if (tick === 55) throw new Error('boom');\n  },\n  draw() {},\n};";
  const cwd = tempFolder({ "outside.js": marking, "linked.js": marking, "changed.js": marking, "throws.js": throwing });
  const home = tempFolder({
    "changed.js": `${marking}\n// edited`,
    "throws.js": throwing,
    "scenes/chime.ts": readFileSync(testScene("chime")),
  });
  symlinkSync(join(cwd, "linked.js"), join(home, "linked.js"));
  const [{ url }, parts] = [await startRedis(), tempFolder()];
  await startWorker(url, parts, { cwd: home, env: { IS_WORKER: "1", ...withOutside() } });

  const args = (scene, ...flags) => ["render", scene, "--queue", url, "--parts", parts, "-o", "out.gif", ...flags];
  const [outside, linked, changed, throws] = await Promise.all(
    ["outside.js", "linked.js", "changed.js", "throws.js"].map((scene) =>
      fail(1, args(scene, "--frames", 60, "--size", "8x8"), { cwd }),
    ),
  );
  expect(outside).toContain(`There is no outside.js under ${home}`);
  expect(linked).toContain("There is no linked.js under");
  expect(changed).toContain("hash of its sources differs");
  expect(throws).toMatch(/throws\.js:3:\d+, in step 55: boom/);
  expect(readdirSync(marks)).toEqual([]);
  expect(existsSync(join(cwd, "out.gif"))).toBe(false);

  await succeed(args(join(home, "scenes/chime.ts")), { cwd });
  expect(digest(join(cwd, "out.gif"))).toEqual(await reference("out.gif"));
});

test("a worker refuses jobs that are not valid, and writes nothing for them", async () => {
  const [{ url, port }, parts, cwd] = [await startRedis(), tempFolder(), chimeProject()];
  const { recipe } = JSON.parse(
    (await succeed(["render", "chime.ts", "-o", join(tempFolder(), "a.gif"), "--frames", 2, "--json"], { cwd })).stdout,
  );
  await startWorker(url, parts, { cwd });
  const queue = openQueue(port);
  const file = { path: ["chime.ts"], hash: "0".repeat(16) };
  const valid = { motionsim: VERSION, recipes: [recipe], chunk: 0, file };
  for (const [data, reason] of [
    ["text", "not valid"],
    [{ ...valid, motionsim: "0.0.0" }, "from motionsim 0.0.0"],
    [{ ...valid, parts: "elsewhere" }, "not valid. parts"],
    [{ ...valid, file: { ...file, path: ["..", "chime.ts"] } }, "not valid. file.path.0"],
    [{ ...valid, chunk: 1 }, "do not belong together"],
    [{ ...valid, file: null }, "do not belong together"],
    [{ ...valid, recipes: [{ ...recipe, width: 1e6 }] }, "not valid. width"],
  ]) {
    const { id } = await queue.add("chunk", data);
    await until(async () => (await queue.getJob(id)).finishedOn);
    expect((await queue.getJob(id)).failedReason).toContain(reason);
  }
  expect([readdirSync(parts), readdirSync(cwd)]).toEqual([[], ["chime.ts"]]);
});

test("a worker with a changed asset, or with a folder that is not the shared one, fails the render", async () => {
  const scene = 'export default { assets: { dot: "dot.svg" }, draw() {} };';
  const files = { "chime.ts": scene, "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>' };
  const [{ url }, cwd, home] = [await startRedis(), tempFolder(files), tempFolder(files)];
  await startWorker(url, tempFolder(), { cwd: home });
  const args = queued(url, "parts", "-o", "out.gif", "--frames", 2);
  expect(await fail(1, args, { cwd })).toContain("--parts must be one folder that all share");
  appendFileSync(join(home, "dot.svg"), " ");
  expect(await fail(1, args, { cwd })).toContain("has the content hash");
  expect(existsSync(join(cwd, "out.gif"))).toBe(false);
});

test("URLs are read as Redis clients read them", () => {
  expect(parseServer(" REDISS://me:p%40ss@[::1]:7000/3 ")).toEqual({
    name: "rediss://[::1]:7000/3",
    options: { host: "::1", port: 7000, db: 3, username: "me", password: "p@ss", tls: {} },
  });
  expect(parseServer("redis://cache/").name).toBe("redis://cache:6379");
  for (const bad of [
    "",
    "cache:6379",
    "http://cache",
    "redis://",
    "redis://me:12#34@cache",
    "redis://:%zz@cache",
    "redis://cache/x",
  ]) {
    expect(() => parseServer(bad), bad).toThrow(/^--queue must be/);
  }
});

test("batch builds through the queue what it builds alone, with shared frames, a size budget and a built-in scene", async () => {
  const project = `outputs:
  - { scene: ./chime.ts, out: made/a.gif }
  - { scene: ./chime.ts, out: made/frames/ }
  - { scene: ./chime.ts, out: made/small.gif, max-size: 25kB }
  - { scene: bounce, out: made/bounce.gif, frames: 5, size: 64x48 }`;
  const [alone, cwd] = [chimeProject({ "motionsim.yaml": project }), chimeProject({ "motionsim.yaml": project })];
  const [{ url }, parts] = [await startRedis(), tempFolder()];
  const worker = await startWorker(url, parts, { cwd: chimeProject() });
  await succeed(["batch"], { cwd: alone });
  await succeed(["batch", "--queue", url, "--parts", parts], { cwd });
  expect(digest(join(cwd, "made"))).toEqual(digest(join(alone, "made")));
  expect(worker.output().stdout).toContain("Drew frames 0-4 of bounce");
  expect(readdirSync(parts)).toEqual([]);
});

test("rediss:// names the server in its handshake", async () => {
  const names = [];
  const server = createTlsServer({
    SNICallback: (name, done) => done(new Error(`no certificate ${names.push(name)}`)),
  });
  await new Promise((resolve) => server.listen(0, "localhost", resolve));
  const args = ["worker", "--queue", `rediss://localhost:${server.address().port}`, "--parts", tempFolder()];
  expect(await fail(1, args).finally(() => server.close())).toContain("Cannot reach the queue");
  expect(names).toContain("localhost");
});
