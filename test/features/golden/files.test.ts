import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeSmallPng } from "../../../src/features/golden/image.js";
import { fail, root } from "../../support/cli.js";
import { createProject, DOT, MANIFEST, recordedProject } from "./project.js";

const PICTURE = encodeSmallPng({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 255) });

test("two project files in one folder keep their own goldens, and a clash is refused", async () => {
  const { update, write, snapshot, cwd, check } = await recordedProject("[{ scene: dot.js, at: [0, 5] }]", {
    "b.yaml": "goldens: [{ scene: dot.js, at: [0, 7] }]",
  });
  expect(await update("--config", "b.yaml")).toMatchObject({ added: ["dot-000007.png"], removed: [], unclaimed: [] });
  const before = snapshot();
  write("b.yaml", "goldens: [{ scene: dot.js, at: 5, set: { speed: 2 } }]");
  expect(await fail(2, ["golden", "update", "--config", "b.yaml"], { cwd })).toContain("belongs to motionsim.yaml");
  expect(snapshot()).toEqual(before);
  expect(await check()).toMatchObject({ code: 0, stale: [], unclaimed: [] });
});

test("the goldens of 0.1.0 pass, and an update adds to their records and loses nothing", async () => {
  const { cwd, path, check, update, read, write, edit, bytes } = createProject();
  cpSync(join(root, "fixtures/v0.1.0"), cwd, { recursive: true });
  const pictures = readdirSync(path("goldens")).filter((name) => name.endsWith(".png"));
  expect(await check()).toMatchObject({ code: 0, passed: 3, stale: [], unclaimed: [] });

  // Neither another project file nor another scene called index.ts takes them.
  write("b.yaml", "goldens: [{ scene: dot.js, at: 0 }]");
  expect(await update("--config", "b.yaml")).toMatchObject({ removed: [], unclaimed: pictures });
  cpSync(path("dot.js"), path("snow/index.js"));
  edit("motionsim.yaml", "goldens:\n", "goldens:\n  - { scene: ./snow/index.js, at: 5 }\n");
  expect(await update("snow")).toMatchObject({ added: ["snow-000005.png"], changed: [], removed: [] });

  expect(await update()).toMatchObject({ added: [], changed: [], removed: [], refreshed: pictures });
  for (const name of pictures) {
    expect(bytes(`goldens/${name}`)).toEqual(readFileSync(join(root, "fixtures/v0.1.0/goldens", name)));
  }
  const { version, goldens } = JSON.parse(read(MANIFEST));
  expect([version, goldens["index-000005.png"]]).toMatchObject([2, { name: "rain", steps: { from: 0, to: 5 } }]);
  expect(await check("rain")).toMatchObject({ code: 0, passed: 1 });
});

test("an update neither replaces nor removes a picture of the user's", async () => {
  const { cwd, write, bytes, update } = await recordedProject("[{ scene: dot.js, at: [0, 1] }]");
  for (const frame of [1, 2]) write(`goldens/dot-00000${frame}.png`, PICTURE);
  write("motionsim.yaml", "goldens: [{ scene: dot.js, at: 2 }]");
  expect(await fail(2, ["golden", "update"], { cwd })).toContain("dot-000002.png is no golden frame");
  write("motionsim.yaml", "goldens: [{ scene: dot.js, at: 3 }]");
  expect((await update()).removed).toEqual(["dot-000000.png"]);
  for (const frame of [1, 2]) expect(bytes(`goldens/dot-00000${frame}.png`)).toEqual(PICTURE);
});

test("nothing that a run reads is written over or removed", async () => {
  const { cwd, path, write, read, bytes, check } = await recordedProject("[{ scene: dot.js, at: 0, input: in.yaml }]", {
    "in.yaml": "[]",
    "art/dot-000000.diff.png": PICTURE,
    "out/golden/mine-000001.actual.png": PICTURE,
  });
  const refused = async (...args) =>
    expect(await fail(2, ["golden", ...args], { cwd })).toContain("which this command reads");
  symlinkSync(path("motionsim.yaml"), path("link.xml"));
  const inputs = ["dot.js", "in.yaml", "link.xml", MANIFEST];
  const before = inputs.map(read);
  await Promise.all(inputs.map((file) => refused("check", "--junit", file)));
  expect(await fail(2, ["golden", "check", "--report", "dot.js"], { cwd })).toContain("needs a folder");
  expect(inputs.map(read)).toEqual(before);

  const assets = 'assets: { a: "./art/dot-000000.diff.png", b: "./goldens/dot-000000.png" }, params:';
  write("dot.js", DOT.replace("params:", assets));
  await Promise.all([refused("check", "--report", "art"), refused("update", "--force")]);
  expect((await check()).code).toBe(0);
  for (const file of ["art/dot-000000.diff.png", "out/golden/mine-000001.actual.png"]) {
    expect(bytes(file)).toEqual(PICTURE);
  }
});

test("a check that stops early replaces the last one's reports, and no other file", async () => {
  const { cwd, path, check, write, read } = createProject("[{ scene: dot.js, at: 0 }]");
  await check("--junit", "junit.xml");
  write("dot.js", "export default {");
  await fail(2, ["golden", "check", "--junit", "junit.xml"], { cwd });
  expect(read("out/golden/golden-report.html")).toMatch(/did not finish<\/h1><p>motionsim.yaml · \w+-\w+ .*dot\.js:1/s);
  expect(read("junit.xml")).toMatch(/errors="1".*dot\.js:1/s);
  rmSync(path("out"), { recursive: true });
  await fail(2, ["golden", "check", "--junit", "dot.js"], { cwd });
  expect([read("dot.js"), existsSync(path("out"))]).toEqual(["export default {", false]);
});

test("the command that accepts an entry records no other", async () => {
  const { check, update } = createProject("[{ scene: dot.js, at: 0 }, { scene: dot.js, name: fast, at: 0 }]");
  const commands = (await check()).entries.map(({ accept }) => accept.replace(/^.*motionsim golden update /, ""));
  expect(commands).toEqual(["--name=dot", "fast"]);
  expect((await update(commands[0])).added).toEqual(["dot-000000.png"]);
});
