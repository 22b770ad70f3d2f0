import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { canonicalJson } from "../../../src/base/hashes.js";
import { PNG_END, pngHead } from "../../../src/encode/png/chunks.js";
import { readStamp } from "../../../src/features/reproduce/stamp-readers.js";
import { parseRecipe } from "../../../src/render/recipe/schema.js";
import { fail, run, succeed } from "../../support/cli.js";
import { createProject, DOT, recordedProject } from "../golden/project.js";

const SCENE = DOT.replace("speed: 1", 'speed: 1, label: ""').replace(
  "{ params, tick }) {",
  "{ params, keys }) { if (keys.size) dot.x++;",
);
const LABEL = `é "}{\\ =;# {"canvas":"`;

function setUp() {
  const project = createProject(undefined, { "dot.js": SCENE, "play.yaml": "- { at: 0, key: a, for: 0.1 }" });
  const { cwd, path, write } = project;
  return {
    ...project,
    bytes: (name) => readFileSync(path(name)),
    render: (out, ...args) => succeed(["render", "dot.js", "-o", out, ...args], { cwd }),
    async again(file, ...args) {
      const { code, stdout, stderr } = await run(["reproduce", file, "--scene", "dot.js", "--json", ...args], { cwd });
      return { code, stderr, ...JSON.parse(stdout) };
    },
    /** Gives a PNG another stamp. */
    restamp(name, change) {
      const stamp = readStamp(path(name));
      change(stamp);
      const file = readFileSync(path(name));
      const head = pngHead(file.readUInt32BE(16), file.readUInt32BE(20), false, canonicalJson(stamp));
      write(name, Buffer.concat([...head, file.subarray(file.indexOf("IDAT") - 4)]));
    },
  };
}

test.each([
  ["a.png", "--frames 1 --start 4 --quality high"],
  ["a.gif", "--frames 6 --colors 8 --loop pingpong"],
  ["a.mp4", "--frames 6 --fps 29.97"],
  ["a.webm", "--frames 3"],
  ["a.mov", "--frames 3 --transparent"],
  ["a.webp", "--frames 3"],
  ["a.apng", "--frames 3 --motion-blur 2"],
  ["sheet.png", "--frames 3 --format sprites"],
])("%s comes out with the same bytes, without its input script's file", async (name, flags) => {
  const { cwd, path, render, again, bytes } = setUp();
  await render(name, ...flags.split(" "), "--input", path("play.yaml"), "--set", `label=${LABEL}`, "--seed", "word");
  rmSync(path("play.yaml"));
  expect(await again(name, "--check")).toMatchObject({ code: 0, sameBytes: true, changes: [] });
  expect(bytes(`out/reproduced/${name}`)).toEqual(bytes(name));
  const stamp = readStamp(path(name));
  expect(stamp.recipe).toMatchObject({ params: { label: LABEL }, input: [{ key: "a" }], scene: { name: "dot.js" } });
  expect(JSON.stringify(stamp)).not.toContain(cwd);
});

test.each([[[]], [["--loop", "fade"]]])(
  "a PNG sequence %j comes out the same, whole or a frame at a time",
  async (loop) => {
    const { render, again, bytes, path } = setUp();
    await render("frames/", "--start", 3, "--frames", 4, ...loop);
    expect(await again("frames", "-o", "copy/")).toMatchObject({ code: 0, sameBytes: true, frames: 4 });
    expect(readdirSync(path("copy"))).toEqual(readdirSync(path("frames")));
    await again("frames/frame-000004.png", "-o", "one.png");
    expect(bytes("one.png")).toEqual(bytes("frames/frame-000004.png"));
  },
);

test("a sequence with a gap is refused", async () => {
  const { cwd, render, path } = setUp();
  await render("frames/", "--frames", 3);
  rmSync(path("frames/frame-000001.png"));
  expect(await fail(2, ["reproduce", "frames"], { cwd })).toContain("frame-000002.png is not frame 1");
});

test("a built-in scene needs no naming, whether in a golden or in a file that was renamed", async () => {
  const { cwd, path } = await recordedProject("[{ scene: snow, at: 3, size: 40x30 }]");
  renameSync(path("goldens/snow-000003.png"), path("download"));
  expect((await succeed(["reproduce", "download"], { cwd })).stdout).toContain("It has the same bytes as download");
  expect(readFileSync(path("out/reproduced/download.png"))).toEqual(readFileSync(path("download")));
});

test("it says which of the code, version, platform and ffmpeg build changed", async () => {
  const { render, again, restamp, edit, write, bytes, path, cwd } = setUp();
  await render("a.png", "--frames", 1);
  await render("a.mp4", "--frames", 2);
  const named = ({ changes }) => changes.map(({ what }) => what);

  const { ffmpeg } = readStamp(path("a.mp4"));
  write(
    "a.mp4",
    Buffer.from(bytes("a.mp4").toString("latin1").replace(`"ffmpeg":"${ffmpeg[0]}`, '"ffmpeg":"X'), "latin1"),
  );
  expect(named(await again("a.mp4"))).toEqual(["the ffmpeg build"]);

  restamp("a.png", (stamp) => Object.assign(stamp, { motionsim: "0.0.1", platform: "other-cpu" }));
  const elsewhere = await again("a.png");
  expect(elsewhere).toMatchObject({ code: 0, sameBytes: false, samePixels: true });
  expect(named(elsewhere)).toEqual(["the motionsim version", "the platform"]);

  edit("dot.js", 'label: ""', "glow: 2");
  edit("dot.js", "#fff", "#ff0");
  const message = await fail(1, ["reproduce", "a.png", "--scene", "dot.js", "--check"], { cwd });
  for (const words of ["so do its pixels", "the scene's code was", '"glow" was none and is now 2'])
    expect(message).toContain(words);
});

test("a difference that nothing explains is a failure", async () => {
  const { render, again, restamp } = setUp();
  await render("a.png", "--frames", 1);
  restamp("a.png", ({ recipe }) => Object.assign(recipe, { start: 5 }));
  expect(await again("a.png")).toMatchObject({
    code: 1,
    samePixels: false,
    stderr: expect.stringContaining("edited since"),
  });
});

describe("a stranger's file", () => {
  test("runs no scene file that the command line does not name", async () => {
    const { cwd, path, render, restamp, write, bytes } = setUp();
    await render("a.png", "--frames", 1);
    write("dot.js", `outside.write("ran");\n${SCENE}`);
    expect(await fail(2, ["reproduce", "a.png"], { cwd })).toContain("name it with --scene");
    const original = bytes("a.png");
    for (const name of ["dot.js", "dot.js ", "./dot.js", path("dot.js"), "../scenes/snow"]) {
      write("a.png", original);
      restamp("a.png", ({ recipe }) => Object.assign(recipe.scene, { name, builtin: true }));
      expect(await fail(2, ["reproduce", "a.png"], { cwd })).toContain(
        "The recipe in a.png is not valid. recipe.scene",
      );
    }
    expect([existsSync(path("ran")), existsSync(path("out"))]).toEqual([false, false]);
  });

  test("gets no further than its recipe's limits", async () => {
    const { render, path } = setUp();
    await render("a.gif", "--frames", 2);
    const { recipe } = readStamp(path("a.gif"));
    expect(parseRecipe(recipe)).toEqual(recipe);
    for (const [change, cause] of [
      [{ out: "../elsewhere.gif" }, "out"],
      [{ version: 3 }, "has version 3"],
      [{ width: 100_000 }, "width"],
      [{ start: 999_999 }, "out of range"],
      [{ fps: [30, 0] }, "fps"],
      [{ fps: [60, 1] }, "cannot hold"],
      [{ blur: { samples: 1e9, shutter: 180 } }, "blur.samples"],
      [{ input: [{ at: -1, button: "up" }] }, "event 1"],
      [{ params: { speed: {} } }, "params.speed"],
      [{ scene: { ...recipe.scene, name: "\x1b[2Ja.js" } }, "scene.name"],
      [{ encoding: { ...recipe.encoding, matte: "-i x" } }, "encoding.matte"],
      [{ encoding: { ...recipe.encoding, format: "still" } }, "one frame"],
    ]) {
      expect(() => parseRecipe({ ...recipe, ...change })).toThrow(cause);
    }
  });
});

test("what cannot be reproduced is refused, and the original is never replaced", async () => {
  const { cwd, render, write, bytes } = setUp();
  await render("a.gif", "--frames", 2);
  write("plain.png", Buffer.concat([...pngHead(1, 1, false), ...PNG_END]));
  write("cut.gif", bytes("a.gif").subarray(0, bytes("a.gif").indexOf('"recipe"')));
  const refusals = [
    [["plain.png"], "carries no recipe"],
    [["play.yaml"], "carries no recipe"],
    [["cut.gif"], "is damaged"],
    [["none.gif"], "There is no file"],
    [["a.gif", "-o", "./a.gif"], "would write over a.gif"],
    [["a.gif", "-o", "b.mp4"], "must end in .gif"],
  ];
  for (const [args, cause] of refusals)
    expect(await fail(2, ["reproduce", ...args, "--scene", "dot.js"], { cwd })).toContain(cause);
});
