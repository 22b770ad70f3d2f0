import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sounds } from "../../../src/kit/index.js";
import { loadScene } from "../../../src/render/load-scene.js";
import { outlineHere } from "../../../src/render/outline-here.js";
import { samplesOf } from "../../../src/render/sound/samples.js";
import { fail, tempFolder, testScene } from "../../support/cli.js";
import { decodeSound, probe } from "../../support/decode.js";
import { startSimulation } from "../../support/simulate.js";
import { hertzOf, peakOf, RATE, renderBeeper, sidesOf, spanOf } from "./listen.js";

const hear = async (...args) => sidesOf(decodeSound(await renderBeeper(...args)));
const kindsOfStream = (path) => probe(path).streams.map((stream) => stream.codec_type);

describe("in an MP4", () => {
  test("a scene without sound, and a muted one, have no audio stream", async () => {
    expect(kindsOfStream(await renderBeeper("a.mp4", { copies: 0 }, "--frames", 70))).toEqual(["video"]);
    expect(kindsOfStream(await renderBeeper("a.mp4", {}, "--frames", 70, "--mute"))).toEqual(["video"]);
  });

  test.each([
    [25, 77, 77 / 25],
    [29.97, 120, 4.004],
    [60, 131, 131 / 60],
  ])("at %d fps a cue at 2 s is on time, and the file lasts as long as its frames", async (fps, frames, seconds) => {
    const out = await renderBeeper("a.mp4", {}, "--fps", fps, "--frames", frames);
    const { streams, format } = probe(out);
    expect(Math.abs(spanOf(sidesOf(decodeSound(out))[0])[0] - 2)).toBeLessThan(0.002);
    expect(streams.map((stream) => +stream.start_time)).toEqual([0, 0]);
    expect(Math.abs(format.duration - seconds)).toBeLessThan(0.001);
  });

  test("a cue is heard once where a stretched loop with trails takes its step again", async () => {
    const [left] = await hear("a.mp4", { at: 0.2, trails: 0.2 }, "--loop");
    expect(peakOf(left.subarray(0.22 * RATE, 0.28 * RATE))).toBeCloseTo(0.25, 1);
  });

  test("hundreds of loud cues do not clip", async () => {
    const [left] = await hear("a.mp4", { kind: "burst", at: "0,0.5,1,1.1", copies: 50, gain: 3 }, "--duration", "2s");
    expect(peakOf(left)).toBeGreaterThan(0.6);
    expect(peakOf(left)).toBeLessThan(1);
  });
});

describe("in a WAV", () => {
  test("a cue keeps its level, and begins and ends on its sample", async () => {
    const out = await renderBeeper("a.wav");
    expect(probe(out).streams).toMatchObject([{ codec_name: "pcm_s16le", channels: 2, duration_ts: 4 * RATE }]);
    const [left, right] = sidesOf(decodeSound(out));
    expect(spanOf(left)).toEqual([2, (2.1 * RATE - 1) / RATE]);
    expect(peakOf(left)).toBeCloseTo(0.25, 3);
    expect(Buffer.from(right.buffer).equals(Buffer.from(left.buffer))).toBe(true);
  });

  test("gain scales, pan keeps the power, and pitch is playback speed", async () => {
    const [left, right] = await hear("a.wav", { gain: 2, pan: 0.5, pitch: 2 });
    expect(peakOf(left)).toBeCloseTo(0.5 * Math.sqrt(0.5), 3);
    expect(peakOf(right)).toBeCloseTo(0.5 * Math.sqrt(1.5), 3);
    expect(spanOf(left)[1]).toBeCloseTo(2.05, 3);
    expect(hertzOf(left.subarray(2.01 * RATE, 2.04 * RATE))).toBeCloseTo(2000, -2);
    expect((await hear("a.wav", { pan: -1 })).map((side) => peakOf(side) > 0)).toEqual([true, false]);
  });

  test("an overloaded mix is turned down, and keeps its shape", async () => {
    const [left] = await hear("a.wav", { at: 1, copies: 40 });
    const wave = left.subarray(1.02 * RATE, 1.021 * RATE);
    for (const [i, sample] of wave.entries()) expect(sample).toBeCloseTo(0.8 * Math.cos((2 * Math.PI * i) / 48), 3);
  });

  test("a tail runs unbroken across chunks", async () => {
    const [left] = await hear("a.wav", { kind: "long", at: 1 }, "--frames", 200);
    const errors = left.subarray(RATE, 4 * RATE).map((sample, i) => sample - 0.25 * Math.cos((2 * Math.PI * i) / 48));
    expect(peakOf(errors)).toBeLessThan(1e-4);
  });

  test.each([[[]], [["--fps", 60]], [["--fps", 7]]])("every step is heard exactly once, with %j", async (flags) => {
    const at = Array.from({ length: 450 }, (_, tick) => tick / 30).join();
    const [left] = await hear("a.wav", { at, pitch: 4 }, "--duration", "15s", ...flags);
    const peaks = Array.from({ length: 450 }, (_, tick) => peakOf(left.subarray(tick * 1600, (tick + 1) * 1600)));
    expect(new Set(peaks.map((peak) => peak.toFixed(2)))).toEqual(new Set(["0.25"]));
  });

  test("sounds from before --start and from the warm-up still ring", async () => {
    const whole = decodeSound(await renderBeeper("a.wav", { kind: "burst" }));
    const late = decodeSound(await renderBeeper("a.wav", { kind: "burst" }, "--start", "2.5s", "--duration", "1s"));
    expect(peakOf(late)).toBeGreaterThan(0.02);
    expect(peakOf(late.map((sample, i) => sample - whole[5 * RATE + i]))).toBe(0);
    const [warm] = await hear("a.wav", { kind: "long", at: -1, warmup: 2 });
    expect(spanOf(warm)).toEqual([0, (2 * RATE - 1) / RATE]);
  });

  test("a scene without sound gives silence of the right length", async () => {
    const [left] = await hear("a.wav", { copies: 0 });
    expect([left.length, peakOf(left)]).toEqual([4 * RATE, 0]);
  });

  test("--mute is refused", async () => {
    const args = ["render", testScene("beeper"), "-o", "a.wav", "--mute"];
    expect(await fail(2, args, { cwd: tempFolder() })).toMatch(/muted/);
  });
});

test.each(["a.wav", "a.mp4"])("%s has the same bytes for any --jobs", async (name) => {
  const set = { kind: "burst", at: "0,1.6,1.7,3.3,5", copies: 3 };
  const [one, three] = await Promise.all(
    [1, 3].map((jobs) => renderBeeper(name, set, "--frames", 200, "--jobs", jobs)),
  );
  expect(readFileSync(one).equals(readFileSync(three))).toBe(true);
});

test.each(["a.webm", "a.mov"])("a cue at 2 s is on time in %s", async (name) => {
  const [left] = await hear(name, {}, "--frames", 70);
  expect(Math.abs(spanOf(left)[0] - 2)).toBeLessThan(0.002);
});

test("a kit sound's noise does not depend on what the process rendered before", async () => {
  const noiseOf = async (seed) => {
    const { source } = await loadScene(testScene("beeper"), outlineHere);
    const simulation = await startSimulation(testScene("beeper"), { seed });
    return (await samplesOf(sounds.explosion, { source, simulation, seed })).data.slice(100, 110);
  };
  expect(await noiseOf("1")).not.toEqual(await noiseOf("2"));
});

test("noise follows the seed", async () => {
  const [a, b] = await Promise.all([1, 2].map((seed) => hear("a.wav", { kind: "hiss" }, "--seed", seed)));
  expect(peakOf(a[0].map((sample, i) => sample - b[0][i]))).toBeGreaterThan(0.2);
});
