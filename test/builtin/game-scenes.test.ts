import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { copyState } from "../../src/sim/state/inspect.js";
import { peakOf } from "../render/sound/listen.js";
import { succeed, tempFolder } from "../support/cli.js";
import { decodeSound } from "../support/decode.js";
import { framePath } from "../support/scene.js";
import { startSimulation } from "../support/simulate.js";

/** Each scene after 600 steps: its state hash, and the score or the first lap time. */
const PINS = {
  asteroids: ["f0ae1c764254e291", 1600, ({ score }) => score],
  rally: ["4d26bbf2d157d265", 10.98, ({ player }) => +player.splits[0].toFixed(2)],
};

describe.each(Object.keys(PINS))("%s", (scene) => {
  test("reaches its pinned state", async () => {
    const [hash, number, read] = PINS[scene];
    const simulation = await startSimulation(scene);
    simulation.advanceTo(600);
    expect([simulation.hash(), read(simulation.state)]).toEqual([hash, number]);
  });

  test("is finite, bounded and still playing after 100,000 steps", async () => {
    let lastCue = 0;
    const simulation = await startSimulation(scene, {}, ({ tick }) => {
      lastCue = tick;
    });
    simulation.advanceTo(100_000);
    // JSON writes NaN and the infinities as null, which otherwise only a race's winner can be.
    const { winner: _, ...state } = copyState(simulation.state);
    const text = JSON.stringify(state);
    expect(text).not.toMatch(/null|NaN|Infinity|[^.\d]\d{7}/);
    expect(text.length).toBeLessThan(400_000);
    expect(lastCue).toBeGreaterThan(99_800);
  });

  test("doubles no frame at 60 fps", async () => {
    const folder = tempFolder();
    await succeed(["render", scene, "--fps", 60, "--start", 700, "--frames", 4, "--scale", 0.5, "-o", `${folder}/`]);
    expect(new Set([700, 701, 702, 703].map((frame) => readFileSync(framePath(folder, frame), "base64"))).size).toBe(4);
  });

  test("renders every phase of a short game without an error", async () => {
    const short = scene === "rally" ? ["laps=1", "showGuide=true"] : ["lives=1", "rocks=30", "shield=0"];
    const flags = [
      ...short.flatMap((setting) => ["--set", setting]),
      "--fps",
      1.3,
      "--duration",
      "26s",
      "--scale",
      0.2,
    ];
    expect((await succeed(["render", scene, ...flags, "-o", `${tempFolder()}/`])).stdout).toMatch(/34 frames/);
  });

  test("has sound", async () => {
    const out = join(tempFolder(), "a.wav");
    await succeed(["render", scene, "--duration", "8s", "-o", out]);
    expect(peakOf(decodeSound(out))).toBeGreaterThan(0.2);
  });
});
