import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyState } from "../../src/sim/state/inspect.js";
import { succeed, tempFolder } from "../support/cli.js";
import { psnr, readPng } from "../support/decode.js";
import { startSimulation } from "../support/simulate.js";

/** Each scene after 150 steps: its state hash, and one number that a person can read. */
const PINS = {
  accelerate: ["8dcc51e041c79bb4", 7.5, ({ ball }) => ball.vx],
  bounce: ["e6e957b6586e9399", 225.145, ({ ball }) => ball.y],
  circle: ["770f361e4ba880c6", 188.397, ({ x }) => x],
  follow: ["c9f294b9f6d2ce82", 402.013, ({ ship }) => ship.x],
  gravity: ["746eb59a10b53c6b", 113.958, ({ ball }) => ball.y],
  kite: ["9248f49a719dba44", -34.906, ({ ribbons }) => ribbons[0].at(1)[22].y],
  orbit: ["3284d7e3d61fcdcc", 221.077, ({ ships }) => ships[0].x],
  spring: ["824b397905db8945", 129.111, ({ ball }) => ball.x],
};

const numbersIn = (value) =>
  typeof value === "number"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(numbersIn)
      : [];

async function render(scene, ...options) {
  const folder = tempFolder();
  await succeed(["render", scene, "--scale", 0.4, "--jobs", 1, "-o", `${folder}/`, ...options]);
  return readdirSync(folder)
    .filter((name) => name.endsWith(".png"))
    .sort()
    .map((name) => readPng(join(folder, name)));
}

describe.each(Object.keys(PINS))("%s", (scene) => {
  test("reaches its pinned state", async () => {
    const [hash, number, read] = PINS[scene];
    const simulation = await startSimulation(scene);
    simulation.advanceTo(150);
    expect([simulation.hash(), +read(simulation.state).toFixed(3)]).toEqual([hash, number]);
  });

  test("is finite and bounded after 100,000 steps", async () => {
    const simulation = await startSimulation(scene);
    simulation.advanceTo(100_000);
    const numbers = numbersIn(copyState(simulation.state));
    // The kite's phases fall for ever, by at most 0.15 a step.
    const limit = scene === "kite" ? 15_000 : 1000;
    expect(numbers.filter((number) => !(Math.abs(number) < limit))).toEqual([]);
    expect(numbers.length).toBeLessThan(300);
  });

  test("doubles no frame at 60 fps", async () => {
    const frames = await render(
      scene,
      "--fps",
      60,
      "--start",
      70,
      "--frames",
      4,
      "--set",
      ...(scene === "kite" ? ["sway=0"] : ["labels=false"]),
    );
    expect(new Set(frames.map(({ data }) => data.toString("base64"))).size).toBe(4);
  });
});

test.each([
  ["accelerate", {}],
  ["bounce", {}],
  ["circle", { speed: -4 }],
  ["gravity", {}],
  ["gravity", { gravity: 0.17, friction: 1, startX: 400 }],
  ["orbit", {}],
  ["spring", {}],
])("%s %j shows the same picture one period on", async (scene, set) => {
  const { period } = (await startSimulation(scene, { set })).settings;
  const settings = Object.entries(set).flatMap((entry) => ["--set", entry.join("=")]);
  // At one frame for each half period, frames 2 and 3 repeat frames 0 and 1.
  const frames = await render(scene, "--fps", `60/${Math.round(period * 30_000) / 1000}`, "--frames", 4, ...settings);
  expect(psnr(frames.slice(0, 2), frames.slice(2))).toBeGreaterThan(70);
  expect(psnr([frames[0]], [frames[1]])).toBeLessThan(40);
});
