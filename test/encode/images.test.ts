import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { succeed } from "../support/cli.js";
import { decodeFrames, pixelAt, psnr } from "../support/decode.js";
import { openPlayer } from "../support/play.js";
import { expectNear, marker, render, trueFrames } from "./support.js";

let player: Awaited<ReturnType<typeof openPlayer>>;
beforeAll(async () => {
  player = await openPlayer();
});
afterAll(() => player.close());

const lengthOf = ({ frames }) => frames.reduce((sum, { milliseconds }) => sum + milliseconds, 0);

describe.each(["gif", "webp", "apng"])("%s in Chromium", (format) => {
  test.each([
    [1, 1],
    [3, 3],
    [0, Infinity],
  ])("--plays %i", async (plays, expected) => {
    const played = await player.image(await render(`a.${format}`, ["--plays", plays]));
    expect(played.plays).toBe(expected);
    expect(played.frames).toHaveLength(30);
    expect(lengthOf(played)).toBe(1000);
  });

  test("a square's old place is clear again on a transparent stage", async () => {
    const { frames } = await player.image(await render(`a.${format}`, ["--transparent"]));
    expectNear(pixelAt(frames[0], 4, 8), [224, 32, 32, 255], 4);
    expect(pixelAt(frames[20], 4, 8)[3]).toBe(0);
    expectNear(pixelAt(frames[20], 28, 8), [224, 32, 32, 255], 4);
    if (format !== "gif") expectNear(pixelAt(frames[20], 50, 40), [50, 50, 50, 128], 3);
  });

  test("a rate that browsers would slow down is lowered, and the length kept", async () => {
    const played = await player.image(await render(`a.${format}`, ["--fps", 120]));
    expect(lengthOf(played)).toBe(1000);
    expect(Math.min(...played.frames.map(({ milliseconds }) => milliseconds))).toBeGreaterThan(10);
  });
});

describe.each([
  ["apng", []],
  ["webp", ["--quality", "high"]],
])("lossless %s", (format, quality) => {
  test.each([
    ["an odd size over several parts", ["--size", "67x49", "--frames", 101]],
    ["frames that all change", ["--set", "plasma=true", "--frames", 4]],
    ["frames that never change", ["--set", "speed=0", "--frames", 4]],
    ["one frame", ["--frames", 1]],
  ])("is exact for %s", async (_, args) => {
    const [expected, path] = await Promise.all([trueFrames(args), render(`a.${format}`, [...args, ...quality])]);
    const { frames } = await player.image(path);
    expect(frames).toHaveLength(expected.length);
    expect(psnr(expected, frames)).toBe(Infinity);
  });
});

test("ffmpeg reads the same APNG frames, alpha included", async () => {
  const expected = await trueFrames(["--transparent"]);
  const frames = decodeFrames(await render("a.apng", ["--transparent", "--quality", "high"]));
  expect(Buffer.concat(frames.map(({ data }) => data)).equals(Buffer.concat(expected.map(({ data }) => data)))).toBe(
    true,
  );
});

test("Chromium shows a standard WebP closely, whether little moves or all does", async () => {
  for (const [args, decibels] of [
    [["--frames", 40], 43],
    [["--set", "plasma=true", "--frames", 6], 30],
  ]) {
    const [expected, path] = await Promise.all([trueFrames(args), render("a.webp", args)]);
    expect(psnr(expected, (await player.image(path)).frames)).toBeGreaterThan(decibels);
  }
});

test.each(["webp", "apng", "webm", "mov"])(
  "%s has the same bytes from one worker, and from three on stdout",
  async (format) => {
    const args = ["--frames", 200, "--transparent", "--set", "beep=120"];
    const path = await render(`a.${format}`, [...args, "--jobs", 1]);
    const { bytes } = await succeed(["render", marker, ...args, "--jobs", 3, "--format", format, "-o", "-"]);
    expect(bytes.equals(readFileSync(path))).toBe(true);
  },
);

test("Chromium plays a transparent WebM for its length, across its parts", async () => {
  const path = await render("a.webm", ["--transparent", "--frames", 120, "--set", "beep=30"]);
  const { frames, duration } = await player.video(path, [20.5 / 30, 116.5 / 30]);
  expect(duration).toBeCloseTo(4, 2);
  for (const frame of frames) {
    expect(pixelAt(frame, 4, 8)[3]).toBeLessThan(4);
    expectNear(pixelAt(frame, 28, 8), [224, 32, 32, 255], 12);
    expectNear(pixelAt(frame, 50, 40), [50, 50, 50, 128], 6);
  }
});
