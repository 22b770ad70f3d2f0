import fc from "fast-check";
import { expect, test } from "vitest";
import { createRandom, sounds, synth } from "../../../src/kit/index.js";
import { hertzOf, peakOf, RATE, spanOf } from "./listen.js";

function play(sound, seed = 1) {
  const samples = new Float32Array(Math.ceil(sound.seconds * RATE));
  sound.synthesize(samples, RATE, createRandom(seed));
  return samples;
}

const around = (samples, seconds) => samples.subarray((seconds - 0.05) * RATE, (seconds + 0.05) * RATE);

test.each(["sine", "triangle", "square", "saw"])("a %s glides evenly in pitch", (wave) => {
  const samples = play(synth.tone({ seconds: 1, frequency: [200, 3200, 800], wave }));
  expect(Math.abs(hertzOf(around(samples, 0.25)) - 800)).toBeLessThan(25);
  expect(Math.abs(hertzOf(around(samples, 0.75)) - 1600)).toBeLessThan(25);
});

test("an envelope rises, holds and decays", () => {
  const samples = play(synth.tone({ seconds: 1, frequency: 2000, attack: 0.2, hold: 0.4, decay: 2, gain: 0.8 }));
  const levelAt = (seconds) => peakOf(samples.subarray(seconds * RATE, seconds * RATE + 24));
  expect([0.1, 0.4, 0.8].map((seconds) => +levelAt(seconds).toFixed(2))).toEqual([0.4, 0.8, 0.2]);
});

test("noise lies where its filter says", () => {
  const hertz = (options) => hertzOf(play(synth.noise({ seconds: 0.5, frequency: 2000, ...options })));
  expect(hertz({ filter: "lowpass" })).toBeLessThan(2200);
  expect(Math.abs(hertz({ filter: "bandpass", resonance: 100 }) - 2000)).toBeLessThan(200);
  expect(hertz({ filter: "highpass" })).toBeGreaterThan(10_000);
});

test("any tone or noise peaks at its gain, and neither starts nor ends with a click", () => {
  const hertz = fc.integer({ min: 40, max: 40_000 });
  const options = fc.record({
    seconds: fc.integer({ min: 20, max: 200 }).map((ms) => ms / 1000),
    frequency: fc.oneof(hertz, fc.array(hertz, { minLength: 1, maxLength: 3 })),
    hold: fc.constantFrom(0, 0.05, 10),
    wave: fc.constantFrom("sine", "triangle", "square", "saw"),
    filter: fc.constantFrom("lowpass", "bandpass", "highpass"),
    resonance: fc.constantFrom(0.1, 1, 100),
  });
  const holds = (source, given) => {
    const samples = play(synth[source]({ ...given, gain: 0.7 }));
    expect(peakOf(samples)).toBeCloseTo(0.7, 5);
    expect(peakOf([samples[0], samples.at(-1)])).toBeLessThan(0.01);
  };
  fc.assert(fc.property(fc.constantFrom("tone", "noise"), options, holds), { seed: 1 });
});

test("layers add, delays and sequences wait, and echoes fade", () => {
  const click = { seconds: 0.01, synthesize: (samples) => samples.fill(0.25, 0, 1) };
  const clicksOf = (sound) => [...play(sound).entries()].flatMap(([i, level]) => (level ? [[i / RATE, level]] : []));
  expect(clicksOf(synth.layer(click, click))).toEqual([[0, 0.5]]);
  expect(spanOf(play(synth.delay(0.3, click)))).toEqual([0.3, 0.3]);
  expect(spanOf(play(synth.sequence(0.25, [click, click, click])))).toEqual([0, 0.5]);
  expect(clicksOf(synth.echo(click, { interval: 0.1, feedback: 0.5, repeats: 2 })).flat()).toEqual([
    0, 0.25, 0.1, 0.125, 0.2, 0.0625,
  ]);
});

test.each(Object.keys(sounds))("%s is audible, and within full scale", (name) => {
  for (const seed of [1, 2, 3]) {
    const peak = peakOf(play(sounds[name], seed));
    expect(peak).toBeGreaterThan(0.1);
    expect(peak).toBeLessThan(1);
  }
});

test("wrong options are refused where the sound is made", () => {
  expect(() => synth.tone({ seconds: 1, frequency: [440, 0] })).toThrow(/above 0 Hz, not \[440,0\]/);
  expect(() => synth.tone({ frequency: 440 })).toThrow(/more than 0 seconds/);
  expect(() => synth.tone({ seconds: 1, frequency: 440, wave: "sawtooth" })).toThrow(/one of sine/);
  expect(() => synth.noise({ seconds: 1, frequency: 440, filter: "low" })).toThrow(/one of lowpass/);
  expect(() => synth.delay(-1, sounds.beep)).toThrow(/0 seconds or more/);
});
