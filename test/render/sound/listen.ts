import { join } from "node:path";
import { succeed, tempFolder, testScene } from "../../support/cli.js";

export const RATE = 48_000;

/** Renders the beeper scene with the parameters of `set`, and returns the output's path. */
export async function renderBeeper(name, set = {}, ...flags) {
  const out = join(tempFolder(), name);
  const settings = Object.entries(set).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
  await succeed(["render", testScene("beeper"), "-o", out, ...settings, ...flags]);
  return out;
}

/** The left and right channels of interleaved samples. */
export const sidesOf = (stereo) => [0, 1].map((side) => stereo.filter((_, i) => i % 2 === side));

export const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

/** The seconds at which a channel is first and last louder than `level`. */
export function spanOf(samples, level = 0.1) {
  const loud = (sample) => Math.abs(sample) > level;
  return [samples.findIndex(loud) / RATE, samples.findLastIndex(loud) / RATE];
}

/** Rising zero crossings a second. */
export const hertzOf = (samples) =>
  (samples.filter((sample, i) => sample > 0 && samples[i - 1] <= 0).length * RATE) / samples.length;
