import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { succeed, tempFolder, testScene } from "../support/cli.js";
import { decodeFrames, pixelAt, psnr, readPng } from "../support/decode.js";
import { anyClip } from "../support/pixels.js";
import { framePath, renderIn, sceneFolder } from "../support/scene.js";
import { asDecoded, encodeClip } from "./support.js";

/** Each frame's delay in centiseconds. */
function delays(path) {
  const args = ["-v", "error", "-min_delay", "0", "-show_entries", "packet=duration", "-of", "csv=p=0", path];
  return execFileSync("ffprobe", args, { encoding: "utf8" }).trim().split("\n").map(Number);
}
const sum = (values) => values.reduce((total, value) => total + value);
const colours = (frames) =>
  new Set(frames.flatMap(({ data }) => [...new Set(new Uint32Array(new Uint8Array(data).buffer))]));

async function withLossless(cwd, count, ...flags) {
  const out = await renderIn(cwd, "a.gif", "--frames", count, ...flags);
  const folder = await renderIn(cwd, "f/", "--frames", count);
  return {
    out,
    decoded: decodeFrames(out),
    lossless: Array.from({ length: count }, (_, frame) => readPng(framePath(folder, frame))),
  };
}

test("with no loss asked for, frames of up to 255 colours decode exactly", async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(anyClip(12, 2), anyClip(300, 5), anyClip(200, 255)), async (frames) => {
      const decoded = decodeFrames(await encodeClip("gif", frames, { quality: "high" }));
      expect([decoded.length, psnr(asDecoded(frames), decoded)]).toEqual([4, Infinity]);
    }),
    { seed: 5, numRuns: 20 },
  );
});

test("delays add up to the length, and none is too short for browsers", async () => {
  const out = join(tempFolder(), "a.gif");
  await succeed(["render", testScene("ball"), "--frames", 30, "-o", out]);
  expect([delays(out).length, sum(delays(out))]).toEqual([30, 100]);
  const { stderr } = await succeed(["render", testScene("ball"), "--frames", 120, "--fps", 60, "-o", out]);
  expect([sum(delays(out)), Math.min(...delays(out))]).toEqual([200, 2]);
  expect(stderr).toMatch(/50 fps at most/);
});

const BALL =
  'ctx.fillStyle = "#ff6347"; ctx.beginPath(); ctx.arc(10 + time * 20, 60 + 30 * Math.sin(time * 3), 9, 0, 7); ctx.fill();';
const OVER_GRADIENT = `size: [160, 120], draw(ctx, _, { time }) {
  const sky = ctx.createConicGradient(0, 80, 200); ["#013", "#c5a", "#fd8", "#0a9", "#013"].forEach((stop, i) => sky.addColorStop(i / 4, stop));
  ctx.fillStyle = sky; ctx.fillRect(0, 0, 160, 120); ${BALL} }`;

test.each([[[]], [["--dither"]], [["--colors", 32]]])(
  "pixels that the ball never touches never change, across parts too: %j",
  async (flags) => {
    const { decoded, lossless } = await withLossless(sceneFolder(OVER_GRADIENT), 110, ...flags);
    const isStill = (frames, i) =>
      frames.every(({ data }) => data.readInt32LE(4 * i) === frames[0].data.readInt32LE(4 * i));
    const untouched = Array.from({ length: 160 * 120 }, (_, i) => i).filter((i) => isStill(lossless, i));
    expect(untouched.length).toBeGreaterThan(5000);
    expect(untouched.filter((i) => !isStill(decoded, i))).toEqual([]);
    if (!flags.length) expect(psnr(lossless, decoded)).toBeGreaterThan(40);
    if (flags[1]) expect(colours(decoded).size).toBeLessThanOrEqual(32);
  },
);

test("flat colours stay exact, even one that shows for a single frame", async () => {
  const cwd = sceneFolder(`size: [160, 120], background: "#101820", draw(ctx, _, { time }) { ${BALL}
    for (let i = 0; i < 12; i++) { ctx.fillStyle = "rgb(" + (200 + i) + ", 90, 30)"; ctx.fillRect(i * 12 + Math.round(time * 30) % 9, 0, 12, 12); }
    if (Math.round(time * 30) === 77) { ctx.fillStyle = "#00ff83"; ctx.fillRect(150, 110, 3, 3); } }`);
  const { decoded, lossless } = await withLossless(cwd, 110);
  for (const [frame, exact] of lossless.entries()) {
    const ball = [Math.round(10 + (frame * 20) / 30), Math.round(60 + 30 * Math.sin(frame / 10))];
    for (const place of [ball, [151, 111], [5, 115], ...Array.from({ length: 30 }, (_, i) => [i * 5, 6])]) {
      expect(pixelAt(decoded[frame], ...place), `frame ${frame} at ${place}`).toEqual(pixelAt(exact, ...place));
    }
  }
});

test("a fading trail reaches the background exactly", async () => {
  const cwd = sceneFolder(
    `size: [160, 120], background: "#101820", trails: 1, draw(ctx, _, { time }) { if (time < 2) { ${BALL} } }`,
  );
  expect(colours(decodeFrames(await renderIn(cwd, "a.gif", "--frames", 110)).slice(95))).toEqual(new Set([0xff201810]));
});

test("on a transparent stage the ball's old place is clear, and a matte leaves no dark rim", async () => {
  const cwd = sceneFolder(`size: [160, 120], draw(ctx, _, { time }) { ${BALL} }`);
  const frames = decodeFrames(
    await renderIn(cwd, "a.gif", "--frames", 12, "--fps", 2, "--transparent", "--matte", "white"),
  );
  expect([pixelAt(frames[0], 10, 60), pixelAt(frames[1], 10, 60)[3]]).toEqual([[255, 0x63, 0x47, 255], 0]);
  const visible = [...colours(frames)].filter((colour) => colour >>> 24);
  expect(visible.length).toBeGreaterThan(5);
  expect(Math.min(...visible.map((colour) => colour & 255))).toBeGreaterThan(250);
});

test("fireworks keeps 40 dB, and more loss gives fewer bytes", async () => {
  const cwd = tempFolder();
  const render = (...flags) => succeed(["render", "fireworks", "--frames", 60, "--size", "640x360", ...flags], { cwd });
  await Promise.all([
    render("-o", "f/"),
    render("-o", "a.gif"),
    render("-o", "rough.gif", "--lossy", 80),
    render("-o", "fine.gif", "--lossy", 0),
  ]);
  const lossless = Array.from({ length: 60 }, (_, frame) => readPng(framePath(join(cwd, "f"), frame)));
  expect(psnr(lossless, decodeFrames(join(cwd, "a.gif")))).toBeGreaterThan(40);
  const sizes = ["rough.gif", "a.gif", "fine.gif"].map((name) => statSync(join(cwd, name)).size);
  for (const i of [1, 2]) expect(sizes[i]).toBeGreaterThan(1.1 * sizes[i - 1]);
});
