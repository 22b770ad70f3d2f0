import { still } from "motionsim";
import { describe, expect, test } from "vitest";
import vectors from "../../fixtures/vectors.json";
import { marginOf } from "../../scenes/snow/flakes.js";
import { findNaN } from "../../src/sim/state/inspect.js";
import { succeed, tempFolder } from "../support/cli.js";
import { pixelAt, psnr, readPng } from "../support/decode.js";
import { framePath } from "../support/scene.js";
import { startSimulation } from "../support/simulate.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const alive = (pool, field) => [...pool[field].subarray(0, pool.count)];
const outside = (numbers, min, max) => numbers.filter((number) => !(number >= min && number <= max));
const sparksIn = ({ launchers }) =>
  sum(launchers.map(({ shell, sparks }) => (shell?.phase === "burst" ? sparks.count : 0)));

test.each([
  ["fireworks", {}, sparksIn, "9edadb7e69a5cc00", 1216],
  ["fireworks", { preset: "classic" }, sparksIn, "29d64de69829a62f", 402],
  ["snow", {}, ({ flakes }) => flakes.count, "e193db84cd419204", 802],
  ["snow", { preset: "classic" }, ({ flakes }) => flakes.count, "1209e8a4afc7ed9d", 310],
  ["swarm", {}, ({ x }) => Math.round(sum(x) / x.length), "032632efc5ef2717", 676],
])("%s %j reaches its pinned state", async (scene, options, read, hash, number) => {
  const simulation = await startSimulation(scene, options);
  simulation.advanceTo(150);
  expect([simulation.hash(), read(simulation.state)]).toEqual([hash, number]);
});

test.each([
  [
    "fireworks",
    { sparks: 4, glowCell: 16, width: 160, launchers: 2 },
    ({ launchers }) => launchers.flatMap(({ sparks }) => alive(sparks, "y")),
  ],
  ["snow", { flakes: 50 }, ({ flakes }) => ["x", "y", "spring"].flatMap((field) => alive(flakes, field))],
  ["swarm", { count: 20, waves: 1 }, ({ x, y, waves }) => [...x, ...y, waves[0].phase]],
])("%s is finite and bounded after 100,000 steps", async (scene, set, read) => {
  const simulation = await startSimulation(scene, { set });
  simulation.advanceTo(100_000);
  expect(findNaN(simulation.state)).toBeUndefined();
  expect(read(simulation.state).length).toBeGreaterThan(0);
  expect(outside(read(simulation.state), -1500, 2500)).toEqual([]);
});

describe.each(["fireworks", "snow", "swarm"])("%s", (scene) => {
  const render = async (frames, ...options) => {
    const folder = tempFolder();
    await succeed(["render", scene, "--frames", frames, "--jobs", 1, "-o", `${folder}/`, ...options]);
    return Array.from({ length: frames }, (_, frame) => readPng(framePath(folder, frame)));
  };

  test("a frame between two steps lies between their pictures", async () => {
    const [before, between, after] = await render(3, "--scale", 0.25, "--fps", scene === "snow" ? 62 : 60);
    for (const end of [before, after]) {
      expect(psnr([end], [between])).toBeGreaterThan(psnr([before], [after]) + 2);
      expect(psnr([end], [between])).toBeLessThan(60);
    }
  });

  test.each([{ preset: "square" }, { preset: "vertical" }, { set: { width: 1500, height: 400 } }])(
    "with %j, it reaches every quarter of the stage",
    async (options) => {
      const { width, height, data } = await still(scene, { ...options, frame: 30, scale: 0.2, transparent: true });
      const lit = [0, 0, 0, 0];
      for (let i = 0; i < width * height; i++) {
        if (data[4 * i + 3] > 20) lit[Number(i % width >= width / 2) + 2 * Number(i >= (width * height) / 2)]++;
      }
      expect(Math.min(...lit)).toBeGreaterThan((width * height) / 1000);
    },
  );

  test("is under way on frame 0, and leaves a transparent letterbox clear", async () => {
    const [frame] = await render(1, "--size", "320x320", "--transparent");
    const opacities = frame.data.filter((_, i) => i % 4 === 3);
    expect(opacities.filter((opacity) => opacity > 60).length).toBeGreaterThan(500);
    expect(opacities.filter((opacity) => opacity === 0).length).toBeGreaterThan(320 * 160);
    expect(sum([...opacities.subarray(0, 320 * 40), ...opacities.subarray(320 * 280)])).toBe(0);
  });
});

describe("fireworks", () => {
  test.each([1, 2, 3, "night"])("with seed %s, the sky is never empty", async (seed) => {
    const simulation = await startSimulation("fireworks", { seed, set: { glowCell: 16 } });
    const isInBloom = ({ shell, sparks }) => shell?.phase === "burst" && shell.age > 8 && sparks.count === 200;
    for (let tick = 0; tick < 1800; tick++) {
      simulation.advanceTo(tick);
      if (!simulation.state.launchers.some(isInBloom)) expect.fail(`nothing is in bloom at step ${tick}`);
    }
    expect(simulation.state.fired).toBeGreaterThan(100);
  });

  test.each([1, 2, 3])("with seed %s, a classic shell rises, bursts, burns out and is replaced", async (seed) => {
    const cues = [];
    const simulation = await startSimulation("fireworks", { preset: "classic", seed }, (cue) => cues.push(cue));
    const { launchers, skies } = simulation.state;
    const [{ sparks }] = launchers;
    simulation.advanceTo(13);
    expect(cues.map(({ tick }) => tick)).toEqual([0, 3, 6, 9, 12]);
    expect(launchers.map(({ shell }) => [shell.x, shell.y])).toEqual([
      [50, 135],
      [150, 150],
      [250, 165],
      [350, 180],
      [450, 195],
    ]);
    expect(skies.map(({ glow }) => [glow.width, glow.height])).toEqual(Array(5).fill([100, 200]));

    const { shell } = launchers[0];
    expect(outside([shell.burstY], 20, 30)).toEqual([]);
    expect(outside([shell.color >> 16], 155, 254)).toEqual([]);
    expect([sparks.count, alive(sparks, "color").filter((color) => color === 0xffffff).length]).toEqual([100, 10]);
    expect(outside(alive(sparks, "life"), 100, 149)).toEqual([]);
    expect(
      outside(
        alive(sparks, "vx").map((vx, i) => Math.hypot(vx, sparks.vy[i])),
        0,
        0.5,
      ),
    ).toEqual([]);

    const climb = Math.ceil((200 - shell.burstY) / 5);
    simulation.advanceTo(climb);
    expect([shell.phase, cues.at(-1).tick]).toEqual(["burst", climb - 1]);
    expect(cues.at(-1).sound).not.toBe(cues[0].sound);
    const before = alive(sparks, "vy");
    simulation.advanceTo(climb + 1);
    expect(
      outside(
        before.map((vy, i) => sparks.vy[i] - vy),
        0,
        0.01,
      ),
    ).toEqual([]);
    simulation.advanceTo(climb + 150);
    expect(launchers[0].shell).toMatchObject({ phase: "rising", x: 50 });
  });

  test.each(vectors.convolution)(
    "the classic glow gives the reference values from $given.pixel",
    async ({ given, rowsAfter }) => {
      const { glow } = (await startSimulation("fireworks", { preset: "classic" })).state.skies[0];
      glow.set(...given.pixel, given.value);
      for (let pass = 0; pass < 10; pass++) glow.convolve();
      expect(
        rowsAfter[10].map((row, y) =>
          row
            .split(" ")
            .map((_, x) => glow.get(x, y))
            .join(" "),
        ),
      ).toEqual(rowsAfter[10]);
    },
  );
});

describe("snow", () => {
  test.each(vectors.flake)("the reference flake, with the pointer at $given.pointerX", async ({ given, after }) => {
    const input = [{ at: 0, pointer: [given.pointerX, 0] }];
    const simulation = await startSimulation("snow", { preset: "classic", input });
    const { params } = simulation.context;
    const { flakes } = simulation.state;
    expect(params.calm).toBe(given.calmAt);
    flakes.add({ ...given, factor: given.k });
    for (const [steps, { x, y, wind }] of Object.entries(after)) {
      simulation.advanceTo(Number(steps));
      // The reference does not wrap.
      const wrapped = x < 0 ? x + 800 + 2 * marginOf(params) : x;
      const expected = [wrapped, y, wind].map((number) => expect.closeTo(number, 9));
      expect([flakes.x[0], flakes.y[0], flakes.spring[0] / 20]).toEqual(expected);
    }
  });

  test.each([1, 2, 3])(
    "with seed %s, it stops just past 800 flakes, and none is drawn crossing the stage",
    async (seed) => {
      const simulation = await startSimulation("snow", { preset: "classic", seed });
      const { flakes } = simulation.state;
      let [longestMove, mostBirths] = [0, 0];
      for (let tick = 1; tick <= 700; tick++) {
        const { count } = flakes;
        simulation.advanceTo(tick);
        mostBirths = Math.max(mostBirths, flakes.count - count);
        for (let i = 0; i < flakes.count; i++) {
          longestMove = Math.max(
            longestMove,
            Math.hypot(flakes.x[i] - flakes.previousX[i], flakes.y[i] - flakes.previousY[i]),
          );
        }
      }
      expect(mostBirths).toBe(4);
      expect(longestMove).toBeLessThan(10);
      expect(outside([flakes.count], 801, 804)).toEqual([]);
    },
  );

  test("with no input the wind gusts both ways, for ever", async () => {
    const simulation = await startSimulation("snow", { set: { flakes: 1 } });
    const springs = Array.from({ length: 18 }, (_, second) => {
      simulation.advanceTo(31 * (60 + second));
      return simulation.state.flakes.spring[0];
    });
    expect([Math.min(...springs) < -100, Math.max(...springs) > 100]).toEqual([true, true]);
  });

  test("a script can thicken the snow, and thin it again", async () => {
    const input = [
      { at: 0, set: { flakes: 300 } },
      { at: 10, set: { flakes: 20 } },
    ];
    const simulation = await startSimulation("snow", { set: { flakes: 50 }, input });
    const counts = [0, 9, 30].map((seconds) => {
      simulation.advanceTo(31 * seconds);
      return Math.floor(simulation.state.flakes.count / 10);
    });
    expect(counts).toEqual([5, 30, 2]);
  });

  test("the pointer is shown only when asked", async () => {
    const options = { preset: "classic", input: [{ at: 0, pointer: [100, 400] }], frame: 1 };
    expect(pixelAt(await still("snow", options), 104, 409)).toEqual([0, 0, 0, 255]);
    const shown = await still("snow", { ...options, set: { showPointer: true } });
    expect(pixelAt(shown, 104, 409)).toEqual([0xf4, 0xf1, 0xea, 255]);
  });
});
