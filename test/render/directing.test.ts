import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { frames, render, simulate, still } from "../../src/index.js";
import { fail, succeed, tempFolder, testScene } from "../support/cli.js";
import { decodeFrames, decodeSound, probe, readPng } from "../support/decode.js";
import { digest } from "../support/farm.js";
import { peakOf, RATE, renderBeeper, sidesOf, spanOf } from "./sound/listen.js";

const marker = testScene("marker");

const COMET = `export default { size: [60, 20], trails: 0.3, params: { push: 1, start: 0 },
  input: [{ at: 0, key: "a", for: 9 }],
  init: ({ params }) => ({ x: params.start, before: 0, pushes: [], plays: false }),
  step(dot, { params, keys, hasInput }) {
    [dot.before, dot.x, dot.plays] = [dot.x, dot.x + params.push, keys.has("a") && !hasInput];
    dot.pushes.push(params.push);
  },
  draw(ctx, { x, before }, { alpha, random }) {
    ctx.fillStyle = "white";
    ctx.fillRect(before + alpha * (x - before), 2 + 10 * random(), 4, 4);
  } };`;
const comet = () => join(tempFolder({ "comet.js": COMET }), "comet.js");

async function allFrames(scene, options) {
  const drawn = [];
  for await (const { data } of frames(scene, options)) drawn.push(Buffer.from(data).toString("base64"));
  return drawn;
}

test("frame 10 at speed 4 is frame 40, and so is frame 160 at a quarter, trails included", async () => {
  const scene = comet();
  const usual = await allFrames(scene, { frames: 41 });
  expect(await allFrames(scene, { speed: 4, frames: 11 })).toEqual(usual.filter((_, frame) => frame % 4 === 0));
  const slow = await allFrames(scene, { speed: 0.25, frames: 161 });
  expect(slow.filter((_, frame) => frame % 4 === 0)).toEqual(usual);
  expect(new Set(slow).size).toBe(161);
  expect(await allFrames(scene, { speed: 0.25, start: 157, frames: 2 })).toEqual(slow.slice(157, 159));
});

test("a script changes the speed and a parameter at the simulation's times, and leaves the scene playing itself", async () => {
  const input = [
    { at: 1, speed: 0.5 },
    { at: 1, set: { Push: "4" }, over: 0.1 },
  ];
  const { tick, state } = await simulate(comet(), { input, frames: 41 });
  expect([tick, state.plays]).toEqual([35, true]);
  expect(state.pushes.slice(29).map((push) => +push.toFixed(9))).toEqual([1, 1, 2, 3, 4, 4]);
});

test("setting a parameter that only init reads, or one out of range, is refused", async () => {
  await expect(still(comet(), { input: [{ at: 1, set: { start: 5 } }] })).rejects.toThrow(/"start".*only as it starts/);
  await expect(still("bounce", { input: [{ at: 2, set: { gravty: 1 } }] })).rejects.toThrow(/at 2 s: .*"gravity"/);
});

test("a script's caption is there for its time, and is the one that the option gives", async () => {
  const options = { frames: 4, scale: 4, set: { speed: 0 } };
  const [[plain], [captioned]] = [
    await allFrames(marker, options),
    await allFrames(marker, { ...options, caption: "Hi" }),
  ];
  expect(captioned).not.toBe(plain);
  const input = [{ at: 1 / 30, caption: "Hi", for: 2 / 30 }];
  expect(await allFrames(marker, { ...options, input })).toEqual([plain, captioned, captioned, plain]);
});

test("sounds stay with their steps at any speed, and at their own pitch", async () => {
  const [left] = sidesOf(decodeSound(await renderBeeper("a.wav", { at: 1 }, "--speed", 0.4)));
  const [from, to] = spanOf(left);
  expect([from, to - from].map((seconds) => +seconds.toFixed(3))).toEqual([2.5, 0.1]);
});

test.each(["gif", "apng", "mp4"])("a hold lengthens a %s by its time, at almost no bytes", async (format) => {
  const folder = tempFolder();
  const options = { frames: 10, fps: 10, set: { plasma: true } };
  const plain = await render(marker, { ...options, out: join(folder, `a.${format}`) });
  const held = await render(marker, { ...options, hold: "2s", out: join(folder, `b.${format}`) });
  expect(held).toMatchObject({ frames: 30, duration: 3 });
  const packets = execFileSync("ffprobe", [
    "-v",
    "error",
    "-show_entries",
    "packet=duration_time",
    "-of",
    "csv=p=0",
    held.out,
  ]);
  expect(
    String(packets)
      .trim()
      .split("\n")
      .reduce((sum, time) => sum + Number.parseFloat(time), 0),
  ).toBeCloseTo(3, 2);
  expect(statSync(held.out).size - plain.bytes).toBeLessThan(format === "mp4" ? 600 : 20);
});

test("a held PNG sequence repeats its last frame, and is reproduced", async () => {
  const cwd = tempFolder();
  await succeed(["render", marker, "-o", "a/", "--frames", 2, "--hold", "0.1s"], { cwd });
  const pictures = [0, 1, 2, 3, 4].map((frame) => readPng(join(cwd, `a/frame-00000${frame}.png`)).data.toString("hex"));
  expect(pictures.map((picture) => picture === pictures[1])).toEqual([false, true, true, true, true]);
  await succeed(["reproduce", "a", "--scene", marker, "--check"], { cwd });
});

test("a video that plays three times has its frames and sounds three times", async () => {
  const out = join(tempFolder(), "a.mov");
  await render(marker, { out, frames: 6, plays: 3, set: { beep: 1 } });
  const pictures = decodeFrames(out);
  expect([pictures.slice(6, 12), pictures.slice(12)]).toEqual([pictures.slice(0, 6), pictures.slice(0, 6)]);
  const [left] = sidesOf(decodeSound(out));
  const onsets = [0, 1, 2].map((play) => spanOf(left.slice(0.2 * play * RATE, 0.2 * (play + 1) * RATE))[0]);
  expect([onsets, Number(probe(out).format.duration)]).toEqual([[1 / 30, 1 / 30, 1 / 30], 0.6]);
});

test("music lies under the sounds and fades out, on both sides, and shards and reproduce keep it", async () => {
  const cwd = tempFolder();
  const tone = ["-f", "lavfi", "-i", "aevalsrc=0.2:c=FL:s=48000:d=9", "song.wav"];
  execFileSync("ffmpeg", ["-v", "error", ...tone], { cwd });
  const args = [
    "render",
    marker,
    "--duration",
    4,
    "--fps",
    5,
    "--set",
    "beep=30",
    "--audio",
    "song.wav",
    "-o",
    "a.mov",
  ];
  await succeed(args, { cwd });
  for (const side of sidesOf(decodeSound(join(cwd, "a.mov")))) {
    const levelAt = (seconds) => +peakOf(side.slice(seconds * RATE, seconds * RATE + 10)).toFixed(2);
    expect([0.5, 1.05, 3, 3.5, 3.99].map(levelAt)).toEqual([0.1, 0.35, 0.1, 0.05, 0]);
  }
  await succeed([...args, "--shard", "1/1", "--parts", "parts"], { cwd });
  await succeed(["merge", "parts", "-o", "b.mov"], { cwd });
  expect(digest(join(cwd, "b.mov"))).toBe(digest(join(cwd, "a.mov")));
  expect(await fail(2, ["reproduce", "a.mov", "--scene", marker], { cwd })).toContain("Name it with --audio");
  await succeed(["reproduce", "a.mov", "--scene", marker, "--audio", "song.wav", "--check"], { cwd });
});

test("a late start keeps none of the cues that have died away", async () => {
  const cwd = tempFolder({
    "s.js": `const beep = { seconds: 0.1, synthesize: (samples) => samples.fill(0.01) };
      export default { step(_, { cue }) { for (let i = 0; i < 15; i++) cue(beep); }, draw() {} };`,
  });
  const args = ["render", "s.js", "-o", "a.wav", "--start", 200_000, "--frames", 3];
  await succeed(args, { cwd, env: { MOTIONSIM_MEMORY_MB: "150" } });
  expect(decodeSound(join(cwd, "a.wav"))[0]).toBeCloseTo(3 * 15 * 0.01, 3);
});
