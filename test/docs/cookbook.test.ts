import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, succeed, tempFolder } from "../support/cli.js";
import { decodeFrames, probe } from "../support/decode.js";
import { codeBlocks } from "./code-blocks.js";

const blocks = codeBlocks("docs/cookbook.md");
const files = Object.fromEntries(blocks.flatMap(({ file, code }) => (file ? [[file, code]] : [])));
const recipes = blocks
  .filter(({ tag }) => tag === "sh")
  .map(({ code }) => code.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")))
  .map(([, ...args]) => [args.at(-1), args]);

/** Each output's seconds, and whether it has sound. */
const EXPECTED = {
  "slow.mp4": [3, false],
  "time-lapse.gif": [5, false],
  "close-up.mp4": [2, true],
  "upright.mp4": [2, false],
  "compare.mp4": [3, false],
  "caption.gif": [2, false],
  "story.mp4": [6, false],
  "music.mp4": [36, true],
  "title.mp4": [2, true],
  "winter.mp4": [2, true],
  "gallery.mp4": [2, false],
  "seasons.mp4": [4, true],
};

test.each(recipes)("the recipe for %s makes a clip that moves, of its length", async (out, args) => {
  const cwd = tempFolder(files);
  if (args.includes("--audio"))
    execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine=d=40", "song.mp3"], { cwd });
  await succeed([...args, "--fps", 2, "--jobs", 1, ...(args.includes("--size") ? [] : ["--size", "90p"])], { cwd });
  const { format, streams } = probe(join(cwd, out));
  const [seconds, hasSound] = EXPECTED[out];
  expect(Number(format.duration)).toBeCloseTo(seconds, 0);
  expect(streams.some(({ codec_type }) => codec_type === "audio")).toBe(hasSound);
  const frames = decodeFrames(join(cwd, out));
  expect(new Set(frames[1].data).size).toBeGreaterThan(30);
  expect(frames[1].data.equals(frames[3].data)).toBe(false);
});

test("the cookbook shows its files as they are", () => {
  expect(Object.keys(files).length).toBeGreaterThan(4);
  for (const [name, code] of Object.entries(files)) {
    expect(code.replace(/.*\n/, "")).toBe(readFileSync(join(root, "examples/cookbook", name), "utf8"));
  }
});
