import { readFileSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cutAlike, planChunks } from "../../src/render/recipe/chunks.js";
import { decodeFrames, psnr } from "../support/decode.js";
import { readWebp } from "./read-webp.js";
import { asDecoded, encodeClip, paintClip } from "./support.js";

const recipesOf = (frames, formats, version = 2) =>
  formats.map((format) => ({ version, frames, encoding: { format } }));
const firstsOf = (...clip) => planChunks(...recipesOf(...clip)).map(({ first }) => first);

test("300 frames are two chunks of MP4 and four of WebM, which are then not drawn together", () => {
  expect([firstsOf(300, ["mp4"]), firstsOf(300, ["webm"]), firstsOf(300, ["mp4"], 1)]).toEqual([
    [0, 150],
    [0, 75, 150, 225],
    [0, 75, 150, 225],
  ]);
  const together = (...clip) => cutAlike(...recipesOf(...clip));
  expect([together(300, ["mp4", "webm"]), together(150, ["mp4", "webm"])]).toEqual([false, true]);
  expect(together(300, ["mp4", "gif", "png", "sprites"])).toBe(true);
});

test("300 frames are sixteen chunks of GIF or WebP, and four in a recipe of version 1", () => {
  for (const format of ["gif", "webp"]) {
    expect(firstsOf(300, [format])).toHaveLength(16);
    expect(firstsOf(300, [format], 1)).toEqual([0, 75, 150, 225]);
  }
});

test("a GIF that is drawn with other formats is cut only where it would be alone", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 6000 }), fc.constantFrom("mp4", "png", "sprites"), (frames, other) => {
      expect(firstsOf(frames, ["gif"])).toEqual(expect.arrayContaining(firstsOf(frames, ["gif", other])));
      if (other !== "png") expect(firstsOf(frames, ["gif", other])).toEqual(firstsOf(frames, [other]));
    }),
    { seed: 7 },
  );
});

test.each([
  ["gif", decodeFrames],
  ["webp", readWebp],
])(
  "%s follows a fade too slow to notice within one part, in the same bytes however it is cut",
  async (format, decode) => {
    const frames = paintClip(256, 32, 24, (x, y, frame) => [3 * x + ((frame + 8) >> 4), 5 * y, 2 * (x + y)]);
    const path = await encodeClip(format, frames, { firsts: firstsOf(256, [format]) });
    expect(psnr(asDecoded(frames).slice(-1), (await decode(path)).slice(-1))).toBeGreaterThan(38);
    const withVideo = await encodeClip(format, frames, { firsts: firstsOf(256, [format, "mp4"]) });
    expect(readFileSync(withVideo).equals(readFileSync(path))).toBe(true);
  },
);

test.each(["gif", "webp"])("a seam adds little to a %s", async (format) => {
  // A faint glow and a sharp spot go round over a gradient. 31 frames have no seam, and 32 have one.
  const frames = paintClip(32, 160, 120, (x, y, frame) => {
    const distance = Math.hypot(x - 80 - 40 * Math.cos(frame / 5), y - 60 - 40 * Math.sin(frame / 5));
    const light = Math.round(200 / (1 + (distance * distance) / 20));
    return [10 + light, 20 + (y >> 2) + light, 40 + (x >> 1)];
  });
  const [without, withSeam] = [await encodeClip(format, frames.slice(0, 31)), await encodeClip(format, frames)];
  expect(statSync(withSeam).size / 32).toBeLessThan((1.1 * statSync(without).size) / 31);
});
