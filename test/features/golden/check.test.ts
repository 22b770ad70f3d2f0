import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { PLATFORM_TOLERANCE } from "../../../src/features/golden/compare.js";
import { fail, succeed, tempFolder } from "../../support/cli.js";
import { pixelAt, readPng } from "../../support/decode.js";
import { createProject, DOT, MANIFEST, recordedProject } from "./project.js";

const HERE = `${process.platform}-${process.arch}`;

test("a recorded frame is the still of that frame, and passes from any folder", async () => {
  const { cwd, path, read } = await recordedProject("[{ scene: dot.js, at: [0.5s, 0], motion-blur: 4, fps: 10 }]");
  await succeed(["still", "dot.js", "--frame", 5, "--fps", 10, "--motion-blur", 4, "-o", "still.png"], { cwd });
  expect(readPng(path("goldens/dot-000005.png")).data).toEqual(readPng(path("still.png")).data);
  const { version, goldens } = JSON.parse(read(MANIFEST));
  expect(version).toBe(2);
  expect(goldens["dot-000005.png"]).toMatchObject({ platform: HERE, frame: 5, recipe: { params: { speed: 1 } } });
  expect(read(MANIFEST)).not.toContain(cwd);
  const { stdout } = await succeed(["golden", "check", "--config", path("motionsim.yaml")], { cwd: tempFolder() });
  expect(stdout).toContain("2 golden frames passed");
  expect(existsSync(path("out"))).toBe(false);
});

test("one pixel off by one level fails on the recording platform, and leaves its images until a check passes", async () => {
  const { path, edit, check, snapshot, write } = await recordedProject();
  const before = snapshot();
  edit("dot.js", "rgb(100", "rgb(101");
  const { code, entries, frames } = await check();
  expect(code).toBe(1);
  expect(entries[0]).toMatchObject({ status: "drawing", from: 0, message: "only the drawing changed, from frame 0" });
  expect(frames[0].difference).toEqual({ pixels: 1, levels: 1, box: { x: 3, y: 2, width: 1, height: 1 } });
  const pixel = (kind) => pixelAt(readPng(frames[0].images[kind]), 3, 2);
  expect(["expected", "actual", "diff"].map(pixel)).toEqual([
    [100, 0, 0, 255],
    [101, 0, 0, 255],
    [255, 45, 110, 255],
  ]);
  expect(snapshot()).toEqual(before);

  write("out/golden/notes.txt", "");
  expect((await check("--tolerance", 1)).code).toBe(0);
  expect(readdirSync(path("out/golden"))).toEqual(["notes.txt"]);
});

test("a changed simulation fails at any tolerance, and is named with the first frame that shows it", async () => {
  const { edit, run } = await recordedProject();
  edit("dot.js", "params.speed;", "params.speed; if (tick === 7) dot.x += 1e-9;");
  const { code, stdout } = await run("check", "--tolerance", 255);
  expect(code).toBe(1);
  expect(stdout).toContain("dot: the simulation changed in step 7, seen from frame 10");
  expect(stdout).toContain("the pixels are the same");
});

test("a failure names the settings that changed, and a new size still gets its images", async () => {
  const { edit, run, path } = await recordedProject();
  edit("motionsim.yaml", "at:", "size: 50x10, fit: cover, set: { speed: 2 }, at:");
  const { code, stdout, stderr } = await run("check", "--quiet");
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("the size was 40x20 and is now 50x10");
  expect(stderr).toContain('the fit setting was none and is now "cover"');
  expect(stderr).toContain('the parameter "speed" was 1 and is now 2');
  expect(readPng(path("out/golden/dot-000000.diff.png"))).toMatchObject({ width: 50, height: 20 });
});

test("white flakes moved on a transparent stage fail", async () => {
  const { edit, check } = await recordedProject("[{ scene: dot.js, at: 0, transparent: true, tolerance: 3 }]");
  edit("dot.js", "dot.x, 8", "dot.x, 14");
  const { code, frames } = await check();
  expect(code).toBe(1);
  expect(frames[0]).toMatchObject({ status: "drawing", difference: { pixels: 32, levels: 255 } });
});

test.each([
  ["platform", HERE, "other-cpu"],
  ["kind of CPU", /"rounding": ".*"/g, '"rounding": "0123456789abcdef"'],
  ["canvas version", /"canvas": ".*"/g, '"canvas": "0.0.1"'],
])("on another %s pixels get the measured tolerance, and no more", async (_what, from, to) => {
  const { edit, check, write, update } = await recordedProject("[{ scene: dot.js, at: 0 }]");
  edit(MANIFEST, from, to);
  write("dot.js", DOT.replace("rgb(100", `rgb(${101 + PLATFORM_TOLERANCE}`));
  expect((await check()).statuses).toEqual(["drawing"]);
  write("dot.js", DOT.replace("rgb(100", `rgb(${100 + PLATFORM_TOLERANCE}`));
  expect((await check()).statuses).toEqual(["pass"]);
  expect((await check("--tolerance", 0)).statuses).toEqual(["drawing"]);
  write("dot.js", DOT);
  expect((await update()).changed).toEqual([]);
  expect((await update("--force")).changed).toEqual(["dot-000000.png"]);
});

describe("nothing to compare fails, and records nothing", () => {
  test("no goldens recorded", async () => {
    const { check, path } = createProject();
    const { code, statuses, frames } = await check();
    expect([code, statuses]).toEqual([1, ["missing", "missing", "missing"]]);
    expect(pixelAt(readPng(frames[1].images.actual), 5, 8)).toEqual([255, 255, 255, 255]);
    expect(existsSync(path("goldens"))).toBe(false);
  });

  test.each(["check", "update"])("an empty list, in %s", async (command) => {
    const { cwd } = createProject("[]");
    expect(await fail(1, ["golden", command], { cwd })).toContain("motionsim.yaml lists no goldens");
    expect(readdirSync(cwd)).toEqual(["dot.js", "motionsim.yaml"]);
  });
});

test("a PNG that is missing, damaged or swapped fails, one that was compressed again passes, and update mends them", async () => {
  const { path, check, write, update } = await recordedProject("[{ scene: dot.js, at: [0, 1, 2, 3, 4, 5, 6] }]");
  const file = (frame) => `goldens/dot-00000${frame}.png`;
  const bytes = (frame) => readFileSync(path(file(frame)));
  rmSync(path(file(0)));
  write(file(1), bytes(1).subarray(0, -30));
  copyFileSync(path(file(6)), path(file(2)));
  write(file(3), "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 700\n");
  write(
    file(4),
    bytes(4).map((byte, at, all) => (at === all.length - 25 ? byte ^ 1 : byte)),
  );
  write(file(5), PNG.sync.write(readPng(path(file(5)))));

  const { code, frames } = await check("--tolerance", 255);
  expect(code).toBe(1);
  const causes = [/file is missing/, /cut short/, /edited or replaced/, /Git LFS/, /corrupt/, /matches/, /matches/];
  expect(frames.map(({ message }) => message)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  for (const { images } of frames.slice(0, 5)) expect(readPng(images.actual).width).toBe(40);
  expect((await update()).changed).toHaveLength(5);
  expect((await check()).code).toBe(0);
});

describe("a manifest", () => {
  test.each([
    ["cut short", (text) => text.slice(0, 200), "It is not JSON"],
    ["with a merge conflict", (text) => `<<<<<<< HEAD\n${text}`, "merge conflict"],
    ["that names a file elsewhere", (text) => text.replace("dot-000000", "../keep"), "without a folder"],
  ])("%s fails clearly, and a whole update mends it", async (_how, damage, cause) => {
    const { read, write, check, update, cwd } = await recordedProject("[{ scene: dot.js, at: 0 }]", {
      "keep.png": "mine",
    });
    const whole = read(MANIFEST);
    write(MANIFEST, damage(whole));
    const { code, frames } = await check();
    expect([code, frames[0].status]).toEqual([1, "damaged"]);
    expect(frames[0].message).toMatch(new RegExp(`golden-manifest.json is damaged.*${cause}`));
    expect(existsSync(frames[0].images.actual)).toBe(true);
    expect(await fail(1, ["golden", "update", "dot"], { cwd })).toContain("without a filter");
    await update();
    expect([read(MANIFEST), read("keep.png")]).toEqual([whole, "mine"]);
  });

  test("from a later version is neither read nor replaced", async () => {
    const { cwd } = createProject(undefined, { [MANIFEST]: '{ "version": 3 }' });
    for (const command of ["check", "update"])
      expect(await fail(1, ["golden", command], { cwd })).toContain("has version 3");
  });
});

test("a scene that throws fails its own frames, and the other entries are still checked", async () => {
  const goldens = "[{ scene: dot.js, at: [0, 5, 10] }, { scene: other.js, at: 10 }]";
  const { edit, check, read } = await recordedProject(goldens, { "other.js": DOT });
  edit("dot.js", "params.speed;", 'params.speed; if (tick === 3) throw new Error("boom");');
  const { code, statuses, frames } = await check("--junit", "ci/junit.xml");
  expect([code, statuses]).toEqual([1, ["pass", "error", "error", "pass"]]);
  expect(frames[1].message).toMatch(/dot\.js:6:\d+, in step 3: boom/);
  expect(read("ci/junit.xml")).toContain('tests="4" failures="0" errors="2"');
});

test.each([
  [
    "\n  - { scene: dot.js, at: 0 }\n  - { scene: dot.js, at: 0s, seed: 2 }",
    /yaml:3: .*yaml:2 would share dot-000000.png/,
  ],
  ["\n  - { scene: dot.js, name: A b, at: 0 }\n  - { scene: dot.js, name: a/B, at: 0 }", /would share a-b-000000.png/],
  ["\n  - { scene: dot.js, at: 0, set: { sped: 2 } }", /yaml:2: .*Did you mean "speed"/],
  ["\n  - { scene: snwo, at: 0 }", /yaml:2: .*Did you mean "snow"/],
  ["\n  - { scene: opaque.js, at: 0 }", /yaml:2: .*observe/],
])("the entries %j are refused", async (goldens, message) => {
  const { cwd, path } = createProject(goldens, { "opaque.js": "export default { init: () => () => 1, draw() {} }" });
  expect(await fail(2, ["golden", "update"], { cwd })).toMatch(message);
  expect(existsSync(path(MANIFEST))).toBe(false);
});
