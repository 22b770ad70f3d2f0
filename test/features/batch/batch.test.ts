import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, succeed, tempFolder, withOutside } from "../../support/cli.js";
import { decodeFrames, pixelAt, readPng } from "../../support/decode.js";
import { batch, project, SCENE, svg } from "./project.js";

/** Every file under a folder, with what would change if it were written again. */
const snapshot = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true }).flatMap((name) => {
      const stats = statSync(join(folder, name));
      return stats.isFile() ? [[name, `${stats.ino} ${stats.mtimeMs}`]] : [];
    }),
  );

const edit = (cwd, name, change) => writeFileSync(join(cwd, name), change(readFileSync(join(cwd, name), "utf8")));

test("it builds what render would, and then has nothing to do, even in a clone without ffmpeg", async () => {
  const cwd = project([
    "{ scene: ./box.js, out: [docs/a.gif, docs/a.mp4, docs/frames/] }",
    "{ scene: ./box.js, out: docs/sheet.png, format: sprites, seed: 2 }",
  ]);
  const { stdout } = await succeed(["batch"], { cwd });
  expect(stdout).toMatch(/^built +docs\/a\.gif +[\d.]+ k?B +missing\n(.*\n){3}4 built/);
  const elsewhere = tempFolder();
  for (const name of ["a.gif", "a.mp4"]) {
    await succeed(["render", join(cwd, "box.js"), "-o", name], { cwd: elsewhere });
    expect(readFileSync(join(cwd, "docs", name)).equals(readFileSync(join(elsewhere, name))), name).toBe(true);
  }

  const clone = join(elsewhere, "clone");
  cpSync(cwd, clone, { recursive: true });
  for (const name of ["motionsim.yaml", "motionsim.lock", "box.js", "dot.svg", "docs/sheet.json"]) {
    edit(clone, name, (text) => text.replaceAll("\n", "\r\n"));
  }
  utimesSync(join(clone, "docs/a.gif"), 0, 0);
  const before = snapshot(clone);
  for (const args of [[], ["--check"]]) {
    const statuses = await batch(elsewhere, ["--config", "clone/motionsim.yaml", ...args], {
      env: { FFMPEG_PATH: "/none" },
    });
    expect(Object.values(statuses)).toEqual(["current", "current", "current", "current"]);
  }
  expect(snapshot(clone)).toEqual(before);
});

test("--check names each cause and writes nothing; a build mends them", async () => {
  const names = ["gone", "altered", "resized", "kept"];
  const entries = names.map((name) => `{ scene: ./box.js, out: ${name}.gif }`);
  const cwd = project([...entries, "{ scene: ./box.js, out: s.png, format: sprites }", "{ scene: ./box.js, out: f/ }"]);
  await fail(1, ["batch", "--check"], { cwd });
  expect(existsSync(join(cwd, "motionsim.lock"))).toBe(false);
  await batch(cwd);

  for (const name of ["gone.gif", "s.json", "f/frame-000003.png"]) rmSync(join(cwd, name));
  appendFileSync(join(cwd, "altered.gif"), "x");
  edit(cwd, "motionsim.yaml", (text) => text.replace("resized.gif", "resized.gif, scale: 2"));
  const before = snapshot(cwd);
  const expected = (status) => ({
    "gone.gif": `${status}: missing`,
    "altered.gif": `${status}: file altered`,
    "resized.gif": `${status}: options changed`,
    "kept.gif": "current",
    "s.png": `${status}: missing`,
    "f/": `${status}: file altered`,
  });
  expect(await batch(cwd, ["--check"], { code: 1 })).toEqual(expected("stale"));
  expect(snapshot(cwd)).toEqual(before);
  expect(await batch(cwd)).toEqual(expected("built"));
  await batch(cwd, ["--check"]);
});

test("the same frames leave a file untouched; other frames or another sound do not", async () => {
  const cwd = project(["{ scene: ./box.js, out: [docs/a.gif, docs/a.mp4] }"]);
  const both = (status) => ({ "docs/a.gif": status, "docs/a.mp4": status });
  await batch(cwd);
  const before = snapshot(join(cwd, "docs"));

  edit(cwd, "color.js", (text) => `// A comment.\n${text}`);
  expect(await batch(cwd)).toEqual(both("unchanged: scene changed"));
  edit(cwd, "motionsim.lock", (text) => text.replace(/"motionsim": ".*"/g, '"motionsim": "0.0.1"'));
  expect(await batch(cwd)).toEqual(both("unchanged: new version"));
  expect(await batch(cwd)).toEqual(both("current"));
  expect(snapshot(join(cwd, "docs"))).toEqual(before);

  edit(cwd, "box.js", (text) => text.replace("beep: 2", "beep: 3"));
  expect(await batch(cwd)).toEqual({ "docs/a.gif": "unchanged: scene changed", "docs/a.mp4": "built: scene changed" });
  writeFileSync(join(cwd, "dot.svg"), svg("blue"));
  expect(await batch(cwd)).toEqual(both("built: scene changed"));
  edit(cwd, "motionsim.yaml", (text) => `defaults: { plays: 2 }\n${text}`);
  expect(await batch(cwd, ["docs/a.gif"])).toEqual({ "docs/a.gif": "built: options changed" });
  expect(await batch(cwd, ["--force", "box"])).toEqual(both("built: forced"));
});

test("an entry expands over seeds and values, and a filter picks entries", async () => {
  const cwd = project([
    '{ scene: ./box.js, name: grid, out: "{scene}-{seed}-{side}.apng", each: { seed: [1, Two], side: [4, 12] } }',
    "{ scene: ./box.js, name: other, out: other.gif }",
  ]);
  expect(Object.keys(await batch(cwd, ["grid"]))).toEqual([
    "box-1-4.apng",
    "box-1-12.apng",
    "box-two-4.apng",
    "box-two-12.apng",
  ]);
  const redAt = (name) => pixelAt(decodeFrames(join(cwd, name))[0], 8, 8)[0];
  expect([redAt("box-1-4.apng"), redAt("box-two-12.apng")]).toEqual([0, 255]);
  expect(existsSync(join(cwd, "other.gif"))).toBe(false);
  expect(await fail(2, ["batch", "gird"], { cwd })).toContain('Did you mean "grid"');
});

test("entries that differ only in format draw their frames once", async () => {
  const counter = 'export default { size: [8, 8], draw() { outside.append("draws", "x"); } };';
  const entries = ["gif", "webp", "apng"].map((format) => `{ scene: ./count.js, out: a.${format}, frames: 10 }`);
  const cwd = project(entries, { "count.js": counter });
  await batch(cwd, [], { env: withOutside() });
  expect(readFileSync(join(cwd, "draws"), "utf8")).toHaveLength(10);
});

test("failures stop no other output, not even one of the same frames", async () => {
  const cwd = project(
    [
      "{ scene: ./throws.js, out: throws.gif }",
      "{ scene: ./absent.js, out: absent.gif }",
      "{ scene: ./box.js, out: typo.gif, set: { sied: 1 } }",
      "{ scene: ./box.js, out: [good.gif, video.mp4, dot.svg/under.gif] }",
      "{ scene: ./box.js, out: tiny.gif, max-size: 100 }",
    ],
    { "throws.js": 'export default { size: [8, 8], step() { throw new Error("boom"); }, draw() {} };' },
  );
  const env = { FFMPEG_PATH: "/none" };
  const stderr = await fail(1, ["batch", "--quiet"], { cwd, env });
  for (const cause of [
    /throws.gif: .*boom/s,
    /yaml:3: There is no scene/,
    /"side"/,
    /video.mp4: .*ffmpeg/,
    /under.gif: Cannot write/,
    /tiny.gif: .*not fit/,
  ]) {
    expect(stderr).toMatch(cause);
  }
  expect(readdirSync(cwd).filter((name) => /^\.|\.(gif|mp4)$/.test(name))).toEqual(["good.gif"]);
  expect(await batch(cwd, ["good.gif"])).toEqual({ "good.gif": "current" });
});

test("a budget is met, and a tighter one makes the output stale", async () => {
  const cwd = project(["{ scene: ./box.js, out: a.mov, scale: 4, mute: true, max-size: 1MB }"]);
  await batch(cwd);
  const limit = statSync(join(cwd, "a.mov")).size >> 1;
  edit(cwd, "motionsim.yaml", (text) => text.replace("1MB", limit));
  expect((await succeed(["batch"], { cwd })).stdout).toMatch(/built .*options changed; to fit: quality down/);
  expect(statSync(join(cwd, "a.mov")).size).toBeLessThanOrEqual(limit);
  expect(await batch(cwd)).toEqual({ "a.mov": "current" });
});

test("a clash is refused before any work", async () => {
  const cwd = project([
    "{ scene: ./box.js, out: first.gif }",
    "{ scene: ./box.js, out: a.gif }",
    "{ scene: ./box.js, out: ./A.gif }",
  ]);
  const before = snapshot(cwd);
  expect(await fail(2, ["batch"], { cwd })).toContain("motionsim.yaml:3 and motionsim.yaml:4 would both write A.gif");
  expect(snapshot(cwd)).toEqual(before);
});

test("the lock file forgets what the project drops, outlives a bad merge, and is refused if newer or another's", async () => {
  const cwd = project(["{ scene: ./box.js, out: [a.gif, b.gif] }"]);
  await batch(cwd);
  edit(cwd, "motionsim.yaml", (text) => text.replace(", b.gif", ""));
  await batch(cwd);
  const lock = readFileSync(join(cwd, "motionsim.lock"), "utf8");
  expect(Object.keys(JSON.parse(lock).outputs)).toEqual(["a.gif"]);
  expect(existsSync(join(cwd, "b.gif"))).toBe(true);

  edit(cwd, "motionsim.lock", (text) => `<<<<<<< HEAD\n${text}`);
  expect(await batch(cwd)).toEqual({ "a.gif": "unchanged: not in the lock file" });
  expect(readFileSync(join(cwd, "motionsim.lock"), "utf8")).toBe(lock);
  edit(cwd, "motionsim.lock", (text) => text.replace('"version": 1', '"version": 2'));
  expect(await fail(2, ["batch"], { cwd })).toContain("has version 2");
  writeFileSync(join(cwd, "motionsim.lock"), "# yarn lockfile v1\n");
  expect(await fail(2, ["batch"], { cwd })).toContain("not a lock file of motionsim");
});

test("each takes presets, an entry with a frame is a poster, and the result has each size", async () => {
  const scene = SCENE.replace("assets:", "presets: { small: { side: 2 }, large: { side: 20 } }, assets:");
  const entries = [
    '{ scene: ./box.js, each: { preset: [small, large] }, frame: 3, scale: 2, out: "{preset}.png" }',
    "{ scene: ./box.js, frame: 0.1s, out: [box.svg, box.pdf] }",
    "{ scene: ./box.js, frames: 3, fields: [x], colors: 16, out: [box.csv, box.gif] }",
  ];
  const cwd = project(entries, { "box.js": scene });
  const { outputs } = JSON.parse((await succeed(["batch", "--json"], { cwd })).stdout);
  expect(outputs.slice(0, 3)).toMatchObject([
    { name: "small.png", width: 64, height: 48 },
    { name: "large.png", width: 64, height: 48 },
    { name: "box.svg", width: 32, height: 24 },
  ]);
  const redAt = (name) => pixelAt(readPng(join(cwd, name)), 20, 20)[0];
  expect([redAt("small.png"), redAt("large.png")]).toEqual([0, 255]);
  const text = (name) => readFileSync(join(cwd, name), "latin1");
  expect([text("box.svg"), text("box.pdf")]).toEqual([expect.stringContaining("<svg"), expect.stringMatching(/^%PDF/)]);
  expect(text("box.csv")).toMatch(/^frame,time,x\n0,0,\d+\n1,.*\n2,.*\n$/);
  expect(decodeFrames(join(cwd, "box.gif"))).toHaveLength(3);
});
