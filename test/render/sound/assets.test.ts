import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, succeed, tempFolder } from "../../support/cli.js";
import { decodeSound } from "../../support/decode.js";
import { hertzOf, peakOf, RATE, sidesOf, spanOf } from "./listen.js";

const RENDER = ["render", "scene.js", "-o", "out.wav"];

const sceneCueing = (sound, file = undefined) => `export default {
  duration: 2,
  assets: ${JSON.stringify(file ? { clip: file } : {})},
  step(_, { tick, cue }) { if (tick === 30) cue(${sound}); },
  draw() {},
};`;

/** Makes half a second of sound from one expression a channel, cues it at 1 s, and returns the output's two sides. */
async function hearAsset(file, channels, sampleRate) {
  const cwd = tempFolder({ "scene.js": sceneCueing('"clip"', file) });
  const source = `aevalsrc=${channels.join("|")}:s=${sampleRate}:d=0.5`;
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, `file:${join(cwd, file)}`]);
  await succeed(RENDER, { cwd });
  return sidesOf(decodeSound(join(cwd, "out.wav")));
}

const middleOf = (side) => side.subarray(1.1 * RATE, 1.4 * RATE);

test.each([
  ["mono.wav", 22_050],
  ["12:30 100%.MP3", 44_100],
])("the mono asset %s keeps its time, level and pitch on both sides", async (file, sampleRate) => {
  for (const side of await hearAsset(file, ["0.5*cos(2*PI*500*t)"], sampleRate)) {
    expect(Math.abs(spanOf(side)[0] - 1)).toBeLessThan(0.002);
    expect(peakOf(middleOf(side))).toBeCloseTo(0.5, 1);
    expect(hertzOf(middleOf(side))).toBeCloseTo(500, -1);
  }
});

test("a stereo asset keeps its sides apart", async () => {
  const sides = await hearAsset("stereo.flac", ["0.6*cos(2*PI*300*t)", "0.2*cos(2*PI*900*t)"], RATE);
  expect(sides.map((side) => +peakOf(side).toFixed(3))).toEqual([0.6, 0.2]);
  expect(sides.map((side) => Math.round(hertzOf(middleOf(side))))).toEqual([300, 900]);
});

test("a broken asset is named", async () => {
  const cwd = tempFolder({ "scene.js": sceneCueing('"clip"', "clip.wav"), "clip.wav": "not a sound" });
  expect(await fail(2, RENDER, { cwd })).toMatch(/Cannot load the sound "clip" from .*clip\.wav/);
});

test.each([
  ['"clap"', /Unknown sound asset "clap"/],
  ["{ seconds: 1e6, synthesize() {} }", /up to 3600 seconds, not 1000000/],
  ["{ seconds: 1, synthesize: (samples) => samples.fill(NaN) }", /not finite/],
])("cue(%s) is the scene's error", async (sound, message) => {
  expect(await fail(1, RENDER, { cwd: tempFolder({ "scene.js": sceneCueing(sound) }) })).toMatch(message);
});
