import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { fail, succeed, tempFolder, testScene } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";

const ball = testScene("ball");

test.each([
  [["render", "firewroks"], /Unknown scene "firewroks". Did you mean "fireworks"/],
  [["render", "nothing.ts"], /no scene file .*nothing.ts/],
  [["rendr", ball], /Did you mean render/],
  [["render", ball, "--frams", 3], /Did you mean --frames/],
  [["render", ball, "--set", "gravty=1"], /Did you mean "gravity"/],
  [["render", ball, "--set", "radius=81"], /"radius" must be from 1 to 80/],
  [["render", ball, "--set", "radius=1,5"], /"radius" must be a number/],
  [["render", ball, "--set", "radius"], /name=value/],
  [["render", ball, "--preset", "mon"], /Did you mean "moon"/],
  [["render", ball, "--frames", 0], /--frames must be a whole number from 1 to 999999/],
  [["render", ball, "--frames", 1_000_000], /--frames must be/],
  [["render", ball, "--duration", "10h"], /over the limit of 999999 frames/],
  [["render", ball, "--frames", 3, "--duration", "1s"], /not both/],
  [["render", ball, "--size", "0x100"], /--size must be/],
  [["render", ball, "--size", "8193x100"], /each from 1 to 8192/],
  [["render", ball, "--scale", 100], /over the limit of 8192/],
  [["render", ball, "--fps", "0"], /--fps must be/],
  [["render", ball, "-o", "a.avi"], /Cannot tell the format of a.avi/],
  [["render", ball, "-o", "a.png"], /holds one frame, not 300/],
  [["render", ball, "-o", "a.gif", "--format", "mp4"], /name of a GIF/],
  [["render", ball, "-o", "a.mp4", "--transparent"], /MP4 cannot be transparent/],
  [["render", ball, "-o", "a.gif", "--matte", "whit"], /not a CSS colour/],
  [["render", ball, "-o", "a.mp4", "--colors", 16], /--colors does not apply to MP4, only to gif/],
  [["render", ball, "-o", "a.gif", "--fields", "x"], /--fields does not apply to GIF, only to csv/],
  [["render", ball, "-o", "a.csv", "--caption", "x"], /--caption does not apply to CSV, which has no picture/],
  [["still", ball, "--shutter", 90], /--shutter has no use without --motion-blur/],
  [["still", ball, "--window", "100x100"], /--window is for pages/],
  [["render", ball, "-o", "a.mp4", "--audio", "none.mp3"], /no sound file none.mp3/],
  [["render", ball, "--view", "1,2,0,4"], /--view must be x, y, width and height/],
  [["still", ball, "-o", "a.jpg"], /A still is a PNG/],
  [["still", ball, "--frame", "-1"], /--frame must be/],
])("%j is refused, and writes nothing", async (args, message) => {
  const cwd = tempFolder();
  expect(await fail(2, args, { cwd })).toMatch(message);
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  ["draw() {},\nstep( {", /scene.ts:5:\d+: /],
  ["step() {}", /must be an object with a draw function/],
  ['backgrond: "red", draw() {}', /Did you mean "background"/],
  ['background: "rde", draw() {}', /"rde" is not a CSS colour/],
  ["size: [0, 10], draw() {}", /"size" must be/],
  ["params: { n: { default: 9, max: 3 } }, draw() {}", /"n" must be at most 3/],
])("the scene %j is refused", async (fields, message) => {
  expect(await fail(2, ["still", "scene.ts"], { cwd: sceneFolder(fields) })).toMatch(message);
});

test("options read the same however they are typed", async () => {
  const recipe = async (...flags) =>
    JSON.parse((await succeed(["render", ...flags, "--json"], { cwd: tempFolder() })).stdout).recipe;
  const clean = await recipe(
    ball,
    "-o",
    "a.gif",
    "--frames",
    3,
    "--start",
    15,
    "--size",
    "64x36",
    "--set",
    "radius=9",
    "--set",
    "gravity=0.08",
  );
  const typed = await recipe(
    ball,
    "-o",
    "A.GIF",
    "--duration",
    "100 ms",
    "--start",
    "0.5S",
    "--size",
    "64 X 36",
    "--set",
    "Radius = 9",
    "--preset",
    "Moon",
  );
  expect(typed).toEqual(clean);
  expect(clean.params).toEqual({ gravity: 0.08, radius: 9 });
});

test("list, info and doctor describe what there is", async () => {
  expect((await succeed(["list"])).stdout).toMatch(/^fireworks +1280x720 +\w/m);
  expect((await succeed(["info", ball])).stdout).toMatch(/radius +12 +1 to 80 +Ball radius[\s\S]*moon +gravity=0.08/);
  expect((await succeed(["doctor"])).stdout).toMatch(/^ok +MP4/m);
  expect((await succeed(["doctor"], { env: { FFMPEG_PATH: "nowhere" } })).stdout).toMatch(
    /^missing +ffmpeg .*FFMPEG_PATH is nowhere.*install/m,
  );
});

test("help shows examples", async () => {
  for (const args of [["--help"], ["render", "--help"]])
    expect((await succeed(args)).stdout).toMatch(/Examples:\n {2}motionsim render/);
});
