import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { x264Options } from "../../src/encode/video/mp4.js";
import { Yuv420 } from "../../src/encode/video/yuv420.js";
import { fail, succeed, tempFolder, testScene } from "../support/cli.js";
import { decodeFrames, pixelAt, probe, psnr, readPng } from "../support/decode.js";
import { anyClip } from "../support/pixels.js";
import { framePath, renderIn, sceneFolder } from "../support/scene.js";

const ball = testScene("ball");

test.each([
  [1, "29.97", "30000/1001"],
  [2, "60", "60/1"],
  [300, "25", "25/1"],
  [300, "29.97", "30000/1001"],
])("%i frames at %s fps decode as exactly that", async (frames, fps, rate) => {
  const out = join(tempFolder(), "a.mp4");
  await succeed(["render", ball, "--frames", frames, "--fps", fps, "--size", "64x36", "-o", out]);
  const { streams } = probe(out);
  expect(streams).toHaveLength(1);
  expect(streams[0]).toMatchObject({
    codec_name: "h264",
    nb_read_frames: String(frames),
    r_frame_rate: rate,
    avg_frame_rate: rate,
  });
});

test("an odd size is padded with a notice, and stays odd as PNG and GIF", async () => {
  const cwd = tempFolder();
  for (const [out, size, notice] of [
    ["a.mp4", [322, 242], /321x241 is padded to 322x242/],
    ["a.gif", [321, 241], /^$/],
    ["a.png", [321, 241], /^$/],
  ]) {
    expect((await succeed(["render", ball, "--frames", 1, "--size", "321x241", "-o", out], { cwd })).stderr).toMatch(
      notice,
    );
    const [{ width, height }] = probe(join(cwd, out)).streams;
    expect([width, height]).toEqual(size);
  }
});

test("colour is converted and tagged as BT.709, and the index comes first", async () => {
  const out = await renderIn(sceneFolder('size: [64, 64], background: "#00BDF2", draw() {}'), "a.mp4", "--frames", 3);
  const tags = {
    color_space: "bt709",
    color_primaries: "bt709",
    color_transfer: "bt709",
    color_range: "tv",
    pix_fmt: "yuv420p",
  };
  expect(probe(out).streams[0]).toMatchObject(tags);
  const decoded = pixelAt(decodeFrames(out)[2], 30, 30);
  for (const [channel, level] of [0x00, 0xbd, 0xf2].entries())
    expect(Math.abs(decoded[channel] - level)).toBeLessThanOrEqual(3);
  const bytes = readFileSync(out);
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
});

test("a dark gradient has no step of more than two levels of brightness", async () => {
  const cwd = sceneFolder(`size: [640, 360], draw(ctx) {
    const sky = ctx.createLinearGradient(0, 0, 0, 360); sky.addColorStop(0, "#020308"); sky.addColorStop(1, "#141a33");
    ctx.fillStyle = sky; ctx.fillRect(0, 0, 640, 360); }`);
  const frame = decodeFrames(await renderIn(cwd, "a.mp4", "--frames", 10))[9];
  const brightness = (x, y) =>
    pixelAt(frame, x, y).reduce((sum, level, channel) => sum + level * [0.2126, 0.7152, 0.0722, 0][channel], 0);
  for (const x of [5, 300, 631]) {
    for (let y = 1; y < 360; y++) expect(Math.abs(brightness(x, y) - brightness(x, y - 1))).toBeLessThan(2);
  }
});

test("each quality is better than the one below, across the joins too", async () => {
  const cwd = tempFolder();
  const flags = ["render", "fireworks", "--frames", 100, "--size", "320x180", "--mute"];
  await succeed([...flags, "-o", "f/"], { cwd });
  const lossless = Array.from({ length: 100 }, (_, frame) => readPng(framePath(join(cwd, "f"), frame)));
  const decibels = [];
  for (const quality of ["draft", "standard", "high"]) {
    await succeed([...flags, "--quality", quality, "-o", "a.mp4"], { cwd });
    decibels.push(psnr(lossless, decodeFrames(join(cwd, "a.mp4"))));
  }
  for (const i of [1, 2]) expect(decibels[i]).toBeGreaterThan(decibels[i - 1] + 0.5);
  expect(decibels[1]).toBeGreaterThan(30);
});

test("without ffmpeg the default is a GIF, and an MP4 by name is an error", async () => {
  const options = { cwd: tempFolder(), env: { PATH: "", FFMPEG_PATH: "" } };
  const { stdout, stderr } = await succeed(["render", "fireworks", "--frames", 2, "--size", "64x36"], options);
  expect(stdout).toMatch(/^Wrote out.fireworks.gif \(.*64x36, 2 frames.* in [\d.]+ s/);
  expect(stderr).toMatch(/MP4 needs ffmpeg.*install ffmpeg/);
  expect(decodeFrames(join(options.cwd, "out/fireworks.gif"))).toHaveLength(2);
  expect(await fail(1, ["render", "fireworks", "-o", "a.mp4"], options)).toMatch(/install ffmpeg/);
});

test("skipping unchanged pixels gives the planes of a fresh conversion", () => {
  fc.assert(
    fc.property(anyClip(40, 50), (frames) => {
      const converter = () => new Yuv420(frames[0].width, frames[0].height);
      const running = converter();
      for (const frame of frames) expect(Buffer.compare(running.convert(frame), converter().convert(frame))).toBe(0);
    }),
    { seed: 4 },
  );
});

test("every colour is converted to within a level of BT.709", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 0xffffff }), (color) => {
      const [red, green, blue] = [0, 8, 16].map((shift) => ((color >> shift) & 255) / 255);
      const luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      const exact = [16 + 219 * luma, 128 + (224 * (blue - luma)) / 1.8556, 128 + (224 * (red - luma)) / 1.5748];
      const planes = new Yuv420(1, 1).convert({ width: 1, height: 1, data: Int32Array.of(color | 0xff000000) });
      for (const [i, level] of exact.entries()) expect(Math.abs(planes[3 + i] - level)).toBeLessThan(0.7);
    }),
    { seed: 5, numRuns: 2000, examples: [[0], [0xffffff], [0xff], [0xff00], [0xff0000]] },
  );
});

test.each(["draft", "standard"])(
  "x264 gives the same %s bytes with any number of threads, in quick motion too",
  (quality) => {
    const falling = "testsrc2=size=320x720:rate=30:duration=1.5,scroll=vertical=-0.06";
    const encode = (threads) => {
      const options = [...x264Options(quality), "-threads", `${threads}`, "-f", "h264", "-"];
      return execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", falling, ...options], { maxBuffer: 1e8 });
    };
    const two = encode(2);
    expect(two.length).toBeGreaterThan(10_000);
    for (const threads of [3, 12]) expect(encode(threads).equals(two)).toBe(true);
  },
);
