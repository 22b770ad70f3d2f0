import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { compileScene } from "../../src/scene/load.js";
import { outlineScene } from "../../src/scene/outline.js";
import { fail, succeed, tempFolder, trace } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";
import { firstState } from "./support.js";

test("dates and locales are those of a machine in UTC and American English, whatever this one's are", async () => {
  const part = (...choices) => fc.constantFrom(...choices);
  const written = fc.tuple(
    part("March 1, 2024", "2024-03-01", "2024-3-1", "3/1/2024", "Fri, 01 Mar 2024", "2024-03", "1-Mar-2024", "soon"),
    part("", " 10:30", "T10:30", "T10:30:15.250", " 9:05 PM", " 23:59:59"),
    part("", "Z", " UTC", " GMT+0200", "+05:30", " -0800", " EST", " (Tokyo)", " GMT-0500 (Eastern Time)"),
  );
  const texts = fc.sample(written, { seed: 1, numRuns: 600 }).map((parts) => parts.join(""));
  const expression = `[
    ${JSON.stringify(texts)}.map((text) => text + " = " + Date.parse(text) + " " + new Date(text)),
    [new Date(2024, 2, 1), new Date(-1e12), new (class extends Date {})(1e12)].flatMap((date) => [
      +date, date.getDate(), date.getHours(), date.getTimezoneOffset(), date.toDateString(), date.toTimeString(),
      date.toLocaleString(), date.toLocaleDateString("de"), date.toLocaleTimeString("en", { timeZone: "Asia/Tokyo" }),
      new Intl.DateTimeFormat(undefined, { timeStyle: "full" }).format(date), date instanceof Date, date.setHours(3),
    ]),
    [1234.5, 7000n].toLocaleString(), (1234.5).toLocaleString("zz"), Intl.NumberFormat().format(1234.5),
    "I".toLocaleLowerCase(), "ç".localeCompare("cz"), new Intl.ListFormat().format(["a", "b"]),
  ]`;
  const env = (TZ, LC_ALL) => ({ ...process.env, TZ, LC_ALL });
  const input = `console.log(JSON.stringify(${expression}))`;
  const expected = JSON.parse(execFileSync(process.execPath, { input, env: env("UTC", "en_US.UTF-8") }));
  const now = "new Date().toDateString(), new Intl.DateTimeFormat().format()";
  const cwd = sceneFolder(`init: () => [${expression}, ${now}], draw() {}`);
  const [{ state }] = await trace(["scene.ts", "--frames", 1], { cwd, env: env("Asia/Tokyo", "tr_TR.UTF-8") });
  expect(state).toEqual([expected, "Sat Jan 01 2000", "1/1/2000"]);
});

test("Node's clocks follow the simulation, and its random values the seed", async () => {
  const top = 'import { performance as clock } from "perf_hooks"; import * as node from "node:crypto";';
  const clocks = "[clock.now(), process.hrtime(), process.uptime(), String(process.hrtime.bigint())]";
  expect(await firstState(clocks, top)).toEqual([0, [0, 0], 0, "0"]);
  const chances = `[crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(1))[0], node.randomInt(1e9),
    node.randomBytes(4).toString("hex"), node.createHash("md5").update("a").digest("hex").slice(0, 4)]`;
  const values = await firstState(chances, top);
  expect(values[0]).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(values[4]).toBe("0cc1");
  expect(await firstState(chances, top)).toEqual(values);
});

test.each([
  ["process.env.SPEED", /scene.ts:2:\d+, in init: .*process.env.SPEED.*parameter/],
  ["process.argv", /process.argv.*parameter/],
  ["process.memoryUsage()", /process.memoryUsage/],
  ['require("os").hostname()', /os.hostname/],
  ['require("worker_threads").threadId', /worker_threads.threadId/],
  ['require("fs").writeFileSync("a.txt", "")', /fs.writeFileSync.*can only read/],
  ['require("fs").statSync("scene.ts")', /fs.statSync/],
  ['require("crypto").generateKeySync("aes")', /crypto.generateKeySync.*random\(\)/],
  ['require("fs").readFileSync(atob("bi50eHQ="))', /"n.txt" is not counted.*top level/],
  ['require("fs").readFileSync("absent.txt")', /no file .*absent.txt/],
])("%s is refused with the fix", async (expression, message) => {
  await expect(firstState(expression, "", { "n.txt": "1" })).rejects.toThrow(message);
});

test("the network is refused", async () => {
  const server = createServer((_request, response) => response.end("1")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const fetching = firstState(`await fetch("http://127.0.0.1:${server.address().port}/a.json")`);
  await expect(fetching).rejects.toThrow(/the network.*Download the file/);
});

test("a package gets the same answers about the machine everywhere", async () => {
  const files = {
    "node_modules/asks/index.js": 'require("http"); exports.got = [process.env.PATH, process.platform];',
  };
  expect(await firstState("got", 'import { got } from "asks";', files)).toEqual([null, "linux"]);
});

test("process.exit fails the render", async () => {
  const cwd = sceneFolder("draw() {}", {}, "process.exit(0);");
  expect(await fail(1, ["render", "scene.ts", "-o", "a.gif"], { cwd })).toMatch(/scene.ts:1:\d+.*process.exit/);
  expect(readdirSync(cwd)).toEqual(["scene.ts"]);
});

test("every file that a scene reads is listed, and counts in its content hash", async () => {
  const files = { "data/a.csv": "1\n", "late1.txt": "2\n", "fetched.json": "3", "unread.txt": "" };
  const top = `import fs from "node:fs"; import { readFile } from "fs/promises";
    const params = { part: 1 }, early = fs.readdirSync("data").map((name) => fs.readFileSync("data/" + name, "utf8"));`;
  const read =
    '[early, await readFile("late" + params.part + ".txt", "utf8"), await (await fetch("./fetched.json")).json(), await require("util").promisify(fs.readFile)("fetched.json", "utf8")]';
  expect(await firstState(read, top, { ...files, "late1.txt": "\uFEFF2\r\n" })).toEqual([["1\n"], "2\n", 3, "3"]);

  const cwd = sceneFolder(`init: async () => ${read}, draw() {}`, files, top);
  const outline = async () => outlineScene({ source: await compileScene("scene.ts", cwd) }).source;
  const first = await outline();
  expect(first.files.map((file) => basename(file)).sort()).toEqual(["a.csv", "fetched.json", "late1.txt", "scene.ts"]);
  const changes = async (file, text) => {
    const before = await outline();
    writeFileSync(join(cwd, file), text);
    return (await outline()).hash !== before.hash;
  };
  for (const file of ["data/a.csv", "data/new.csv", "late1.txt", "fetched.json"]) {
    expect(await changes(file, "9\n"), file).toBe(true);
  }
  expect(await changes("late1.txt", "9\r\n")).toBe(false);
  expect(await changes("unread.txt", "9")).toBe(false);
});

test("batch --check sees an edit to a file that the scene reads", async () => {
  const cwd = tempFolder({
    "scene.ts": `import fs from "fs"; export default { size: [8, 8], init: () => fs.readFileSync("n.txt"), draw() {} };`,
    "n.txt": "1",
    "motionsim.yaml": "version: 1\noutputs:\n  - { scene: ./scene.ts, out: a.gif, frames: 1 }\n",
  });
  await succeed(["batch"], { cwd });
  writeFileSync(join(cwd, "n.txt"), "2");
  await fail(1, ["batch", "--check"], { cwd });
});
