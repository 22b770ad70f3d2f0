import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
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
export async function trueFrames(args = [], scene = marker) {
  const folder = await render("frames/", args, scene);
  return readdirSync(folder)
    .sort()
    .map((name) => readPng(join(folder, name)));
}

export function expectNear(actual, expected, levels) {
  const errors = expected.map((level, channel) => Math.abs(level - actual[channel]));
  expect(Math.max(...errors), `${actual} is not near ${expected}`).toBeLessThanOrEqual(levels);
}
