import fc from "fast-check";
import { expect, test } from "vitest";
import { CEILING, limit } from "../../../src/render/sound/limiter.js";
import { peakOf } from "./listen.js";

/** Limits samples in blocks of 4,800. */
function limited(samples) {
  const blocks = Array.from({ length: Math.ceil(samples.length / 4800) }, (_, i) =>
    samples.slice(i * 4800, (i + 1) * 4800),
  );
  return [...limit(blocks)].flatMap((block) => [...block]);
}

test("no spike passes the ceiling, and the gain never jumps", () => {
  const spikes = fc.array(fc.tuple(fc.nat(9999), fc.integer({ min: -500, max: 500 })), { maxLength: 12 });
  const holds = (places) => {
    const samples = new Float32Array(10_000).fill(0.1);
    for (const [at, level] of places) samples[at] = level || 1;
    const output = limited(samples);
    expect(peakOf(output)).toBeLessThan(CEILING + 1e-6);
    const gains = output.map((sample, i) => sample / samples[i]);
    expect(peakOf(gains.slice(1).map((gain, i) => gain - gains[i]))).toBeLessThan(0.003);
  };
  fc.assert(fc.property(spikes, holds), { seed: 1, numRuns: 50 });
});

test("a quiet mix is untouched, also a second after a loud one", () => {
  const samples = new Float32Array(120_000).fill(0.5).fill(8, 10_000, 10_100);
  const output = limited(samples);
  expect(new Set([...output.slice(0, 9000), ...output.slice(106_000)])).toEqual(new Set([0.5]));
});
