import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { frameFileName } from "../../../src/encode/png/files.js";
import { publish } from "../../../src/render/output/publish.js";
import { Workspace } from "../../../src/render/output/workspace.js";
import { root, start, succeed, tempFolder } from "../../support/cli.js";
import { chimeProject, digest, reference, until } from "../../support/farm.js";

/** Only stamped frames are replaced, so each is a real one with a word after its end. */
const STAMPED = readFileSync(join(root, "fixtures/v0.1.0/media/frames", frameFileName(0)));
const marked = (word) => Buffer.concat([STAMPED, Buffer.from(word)]);
const frames = (folder, from, to, word) =>
  Object.fromEntries(
    Array.from({ length: to - from }, (_, i) => [join(folder, frameFileName(from + i)), marked(word)]),
  );
const contents = (folder) =>
  readdirSync(folder).map((name) => readFileSync(join(folder, name)).toString("utf8", STAMPED.length));

test("a kill just as the first old frame is replaced still leaves one whole sequence", async () => {
  const cwd = chimeProject();
  await succeed(["render", "chime.ts", "-o", "out/", "--frames", 700, "--size", "8x6"], { cwd });
  const flags = ["--frames", 600, "--size", "16x12"];
  const { child, finished } = start(["render", "chime.ts", "-o", "out/", ...flags], { cwd });
  const watcher = watch(join(cwd, "out"), (_, name) => name?.startsWith("frame-") && child.kill("SIGKILL"));
  await finished;
  watcher.close();
  await until(() => !existsSync(join(cwd, "out/.motionsim-swap")));
  expect(digest(join(cwd, "out"))).toEqual(await reference("out/", ...flags));
});

test("a swap that a crash of the machine cut short is finished by the next run", () => {
  const swap = "out/.motionsim-swap/dead";
  const cwd = tempFolder({
    ...frames("out", 0, 9, "older"),
    ...frames("out", 0, 2, "newer"),
    ...frames(`${swap}/frames`, 2, 5, "newer"),
    [`${swap}/frames.json`]: JSON.stringify(Object.keys(frames("", 0, 5, "newer"))),
  });
  new Workspace({ out: join(cwd, "out"), format: "png", reads: [] }, true).close();
  expect(contents(join(cwd, "out"))).toEqual(Array(5).fill("newer"));
});

test("sequences published at the same moment never mix", async () => {
  const lengths = [300, 100, 200, 50];
  const cwd = tempFolder(
    Object.assign({}, ...lengths.map((length) => frames(`${length}/out`, 0, length, String(length)))),
  );
  await Promise.all(lengths.map((length) => publish(join(cwd, `${length}/out`), join(cwd, "out"))));
  const found = contents(join(cwd, "out"));
  expect(found).toEqual(Array(Number(found[0])).fill(found[0]));
});

test("a folder with a frame's name is refused before any frame is replaced", async () => {
  const cwd = tempFolder({ ...frames("out", 0, 3, "older"), ...frames("new/out", 0, 5, "newer") });
  mkdirSync(join(cwd, "out", frameFileName(4)));
  await expect(publish(join(cwd, "new/out"), join(cwd, "out"))).rejects.toThrow("it is a folder");
  rmdirSync(join(cwd, "out", frameFileName(4)));
  expect(contents(join(cwd, "out"))).toEqual(Array(3).fill("older"));
});
