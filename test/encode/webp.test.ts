import { readFileSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodePng } from "../../src/encode/png/files.js";
import { createRandom } from "../../src/sim/random.js";
import { decodeFrames, pixelAt, psnr, readPng } from "../support/decode.js";
import { anyClip } from "../support/pixels.js";
import { readWebp, webpPatches } from "./read-webp.js";
import { asDecoded, encodeClip, paintClip } from "./support.js";

const anyShape = fc.oneof(anyClip(3, 2), anyClip(12, 2), anyClip(150, 1), anyClip(150, 5), anyClip(90, 3000));

test("high quality decodes exactly, and standard nearly", async () => {
  await fc.assert(
    fc.asyncProperty(anyShape, async (frames) => {
      const expected = asDecoded(frames);
      expect(psnr(expected, await readWebp(await encodeClip("webp", frames, { quality: "high" })))).toBe(Infinity);
      const path = await encodeClip("webp", frames);
      const isInPixels = webpPatches(path).every(({ kind }) => kind === "VP8L");
      expect(psnr(expected, await readWebp(path))).toBeGreaterThan(isInPixels ? 24 : 8);
    }),
    { seed: 6, numRuns: 60 },
  );
});

test("at high quality every colour at every opacity is as in the PNG, to ffmpeg's own decoder", async () => {
  const data = Int32Array.from({ length: 256 * 256 }, (_, i) => {
    const [alpha, level] = [i >> 8, Math.min(i & 255, i >> 8)];
    return (alpha << 24) | ((alpha - level) << 16) | ((level >> 1) << 8) | level;
  });
  const frame = { width: 256, height: 256, data };
  const path = await encodeClip("webp", [frame], { quality: "high", transparent: true });
  writeFileSync(`${path}.png`, encodePng(frame, true));
  writeFileSync(path, webpPatches(path)[0].still);
  expect(decodeFrames(path)[0].data.equals(readPng(`${path}.png`).data)).toBe(true);
});

/** A disc that crosses a flat background, and in the frames that `isBusy` picks, grainy waves that move all over. */
function discAndWaves(isBusy) {
  const random = createRandom(1);
  const wave = (phase) => Math.round(120 + 100 * Math.sin(phase) + random.range(-2, 2));
  return paintClip(64, 96, 64, (x, y, frame) => {
    if (isBusy(frame)) return [wave(x / 9 + frame), wave(y / 7 - frame), wave((x + y) / 11)];
    const cover = Math.max(0, Math.min(1, 8 - Math.hypot(x - 10 - frame * 1.1, y - 30)));
    return [20 + Math.round(220 * cover), 40, 90];
  });
}

test.each([
  ["at a seam", (frame) => frame < 31],
  ["between seams", (frame) => frame > 3 && frame < 40],
])("blocks that give way to pixels %s leave no smears, wherever the parts are cut", async (_, isBusy) => {
  const frames = discAndWaves(isBusy);
  const path = await encodeClip("webp", frames, { firsts: [0, 16, 32, 48] });
  const kinds = webpPatches(path).map(({ kind }) => kind);
  expect([kinds.length, kinds[20], kinds[60]]).toEqual([64, "VP8 ", "VP8L"]);
  const [last] = (await readWebp(path)).slice(-1);
  const background = Array.from({ length: 64 * 64 }, (_, i) => pixelAt(last, i & 63, i >> 6).join());
  expect(new Set(background)).toEqual(new Set(["20,40,90,255"]));
  for (const firsts of [[0], [0, 32]]) {
    expect(readFileSync(await encodeClip("webp", frames, { firsts })).equals(readFileSync(path))).toBe(true);
  }
});

test("each quality is larger and better than the one below, whether little moves or all does", async () => {
  for (const isBusy of [false, true]) {
    const frames = discAndWaves(() => isBusy).slice(0, 20);
    const results = [];
    for (const quality of ["draft", "standard", "high"]) {
      const path = await encodeClip("webp", frames, { quality });
      results.push({ bytes: statSync(path).size, decibels: psnr(asDecoded(frames), await readWebp(path)) });
    }
    for (const i of [1, 2]) {
      expect(results[i].bytes).toBeGreaterThan(results[i - 1].bytes);
      expect(results[i].decibels).toBeGreaterThan(results[i - 1].decibels + 1);
    }
    expect(results[1].decibels).toBeGreaterThan(isBusy ? 30 : 43);
  }
});
