import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ENCODERS } from "../../src/encode/encoders.js";
import { FORMATS } from "../../src/encode/formats.js";
import { succeed, tempFolder, testScene } from "../support/cli.js";
import { readPng } from "../support/decode.js";

export const marker = testScene("marker");

/** Renders into a new folder, and returns the output's path. */
export async function render(name, args = [], scene = marker) {
  const path = join(tempFolder(), name);
  await succeed(["render", scene, "-o", path, ...args]);
  return path;
}

/** The lossless frames of a render. */
export function trueFrames(args = [], scene = marker) {
  const key = [scene, ...args].join(" ");
  if (!rendered.has(key)) rendered.set(key, renderFrames(args, scene));
  return rendered.get(key);
}
const rendered = new Map();

async function renderFrames(args, scene) {
  const folder = await render("frames/", args, scene);
  return readdirSync(folder)
    .sort()
    .map((name) => readPng(join(folder, name)));
}

export function expectNear(actual, expected, levels) {
  const errors = expected.map((level, channel) => Math.abs(level - actual[channel]));
  expect(Math.max(...errors), `${actual} is not near ${expected}`).toBeLessThanOrEqual(levels);
}

/** Encodes frames in this process, in parts that start at `firsts`, and returns the file's path. */
export async function encodeClip(format, frames, { firsts = [0], transparent = false, ...choices } = {}) {
  const [encoder, folder] = [ENCODERS[format], tempFolder()];
  const defaults = { quality: "standard", squeeze: 0, plays: 0, colors: 256, dither: false, lossy: null, matte: null };
  const { width, height } = frames[0];
  const encoding = { format, ...defaults, ...choices };
  const clip = {
    width,
    height,
    fps: [25, 1],
    start: 0,
    frames: frames.length,
    hold: 0,
    transparent,
    encoding,
    stamp: () => "{}",
  };
  const parts = firsts.map((first, i) => ({
    folder: join(folder, `${i}`),
    first,
    count: (firsts[i + 1] ?? frames.length) - first,
  }));
  for (const part of parts) {
    mkdirSync(part.folder);
    const writer = await encoder.openPart(clip, part);
    if (part.first) writer.follow?.(frames[part.first - 1]);
    for (const frame of frames.slice(part.first, part.first + part.count)) await writer.write(frame);
    await writer.close();
  }
  const target = join(folder, `a${FORMATS[format].extension}`);
  await encoder.join(clip, { parts, target });
  return target;
}

/** Opaque frames, from a function that gives `[red, green, blue]`. */
export const paintClip = (count, width, height, colourAt) =>
  Array.from({ length: count }, (_, frame) => ({
    width,
    height,
    data: Int32Array.from({ length: width * height }, (_, i) => {
      const [red, green, blue] = colourAt(i % width, Math.floor(i / width), frame);
      return 0xff000000 | (blue << 16) | (green << 8) | red;
    }),
  }));

/** Opaque frames as a decoder gives them. */
export const asDecoded = (frames) => frames.map((frame) => ({ ...frame, data: Buffer.from(frame.data.buffer) }));
