import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { builtinScenes } from "../../src/scene/load.js";
import { compile, crop, MIXED } from "../scene/compose/support.js";
import { greatestDifference } from "../support/board.js";
import { root } from "../support/cli.js";

const IMPORTS = 'import { embed, grid, overlay, sequence } from "motionsim"; import mixed from "./mixed.ts";';

/** A scene that holds one other, and does with it what `fields` say. */
const holding = (options, fields = "") => `${IMPORTS}
  export default {
    size: [120, 60], params: { trails: 0, persist: false, rate: 30 },
    init: ({ params }) => ({ inner: embed(mixed, { params: { ...params }, ...${JSON.stringify(options)} }) }),
    step({ inner }) { Math.random(); inner.step() },
    draw: (ctx, { inner }) => inner.draw(ctx),
    ${fields}
  };`;

const PLACE = { x: 30, y: 10, width: 80, height: 40 };

describe("embed", () => {
  test.each([
    [{}, 30],
    [{}, 50],
    [{ persist: true }, 30],
    [{ trails: 0.2 }, 30],
    [{ trails: 0.2 }, 50],
    [{ rate: 90 }, 30],
    [{ rate: 20 }, 30],
  ])("%j at %s fps has the frames, state and sounds that it has alone", async (set, fps) => {
    const outer = await (await compile(holding({ ...PLACE, seed: 7, preset: "fast", gain: 0.5 })))({
      set,
      fps,
      scale: 2,
    });
    const alone = await (await compile(MIXED))({ set, fps, scale: 2, seed: 7, preset: "fast" });
    for (const frame of [0, 1, 2, 20, 30]) {
      const part = crop(await outer.frame(frame), { x: 60, y: 20, width: 160, height: 80 });
      expect(greatestDifference(part, await alone.frame(frame)), `frame ${frame}`).toBe(0);
    }
    expect(outer.renderer.simulation.state.inner.state).toEqual(alone.renderer.simulation.state);
    const heard = ({ cues, renderer }, gain) =>
      cues.map((cue) => [(cue.tick / renderer.simulation.settings.rate).toFixed(6), cue.gain * gain]);
    expect(heard(outer, 1)).toEqual(heard(alone, 0.5));
  });

  test("follows the transform, sharply, and stands still while it is not stepped", async () => {
    const fields = `step({ inner }, { tick }) { if (tick < 4) inner.step() },
      draw(ctx, { inner }) { ctx.translate(-100, -30); ctx.scale(3, 3); inner.draw(ctx) }`;
    const outer = await (await compile(holding({ width: 80, height: 40, params: { persist: false } }, fields)))();
    const alone = await (await compile(MIXED))({ scale: 3 });
    const [held, large] = [await outer.frame(4), await alone.frame(4)];
    // The edge of the backdrop's disc.
    const edge = { x: 0, y: 48, width: 30, height: 12 };
    expect(greatestDifference(crop(held, edge), crop(large, { ...edge, x: 100, y: 78 }))).toBeLessThan(24);
    await outer.frame(9);
    expect(outer.renderer.simulation.state.inner.state).toEqual(alone.renderer.simulation.state);
  });

  test("shares the user's input, in its own units", async () => {
    const open = await compile(holding({ x: 40, y: 20, width: 40, height: 20, input: "shared" }));
    const input = [
      { at: 0, pointer: [50, 25] },
      { at: 0, key: "a", for: 1 },
    ];
    const { renderer } = await open({ input });
    await renderer.seek(2);
    expect(renderer.simulation.state.inner.state.seen.slice(0, 3)).toEqual([20, 10, ["a"]]);
  });

  test("finds a scene's assets beside that scene, though the names clash", async () => {
    const dot = (...rgba) => PNG.sync.write({ width: 1, height: 1, data: Buffer.from(rgba) });
    const open = await compile({
      "dot.png": dot(255, 0, 0, 255),
      "parts/dot.png": dot(0, 255, 0, 255),
      "parts/pop.wav": "never decoded here",
      "parts/inner.ts": `import { defineScene } from "motionsim";
        export default defineScene({ size: [2, 2], assets: { dot: "dot.png", pop: "pop.wav" },
          step: (_, { cue }) => cue("pop"), draw: (ctx, _, { assets }) => ctx.drawImage(assets.dot, 0, 0, 2, 2) });`,
      "scene.ts": `import { defineScene, embed } from "motionsim"; import inner from "./parts/inner.ts";
        export default defineScene({ size: [4, 2], assets: { dot: "dot.png" }, init: () => embed(inner, { x: 2 }),
          step: (held) => held.step(), draw(ctx, held, { assets }) { ctx.drawImage(assets.dot, 0, 0, 4, 2); held.draw(ctx) } });`,
    });
    const { frame, cues, source } = await open();
    const { at } = await frame(1);
    expect([at(0, 0), at(3, 0)]).toEqual([
      [255, 0, 0, 255],
      [0, 255, 0, 255],
    ]);
    expect(source.assets.find(({ name }) => name === cues[0].sound).path).toMatch(/parts.pop\.wav$/);
  });

  test.each([
    ["embed(mixed, { sead: 1 })", 'Did you mean "seed"'],
    ["embed(mixed, { preset: 'fst' })", 'Did you mean "fast"'],
    ["embed(mixed, { params: { sped: 1 } })", 'Did you mean "speed"'],
    ["embed(mixed, { width: 0 })", "a rectangle with an area"],
    ["embed(mixed, { fit: 'reshape' })", "needs the parameters width and height"],
    ["embed('fireworks')", "expected a scene"],
    ["embed(scene)", "holds itself"],
    ["sequence([mixed, { scene: mixed, duration: 0.5 }, mixed])", "scene 2 of the sequence cannot last 0.5 s"],
    ["embed({ assets: { a: 'a.png' }, draw() {} })", "must be made by defineScene"],
    ["embed(mixed, { input: [{ at: 0, speed: 2 }] })", "direct a whole output"],
    ["grid([])", "one or more scenes"],
  ])("%s is refused", async (call, cause) => {
    const open = await compile(`${IMPORTS} const scene = { init: () => ${call}, draw() {} }; export default scene;`);
    await expect(open()).rejects.toThrow(cause);
  });
});

test("an overlay has its base's frames, parameters, presets and input, under its layers", async () => {
  const code = `${IMPORTS} export default overlay({ scene: mixed, params: { trails: 0.2 } },
    (ctx) => { ctx.translate(1, 0); ctx.fillStyle = "#fff"; ctx.fillRect(-1, 0, 4, 2) },
    { scene: { size: [4, 2], background: "#f00", draw(ctx) { ctx.fillRect(2, 0, 2, 2) } }, width: 4, height: 2, opacity: 0.5 });`;
  const options = {
    preset: "fast",
    seed: 3,
    input: [
      { at: 0.1, pointer: [9, 9], over: 0.3 },
      { at: 0.1, set: { speed: 4 }, over: 0.1 },
    ],
  };
  const picture = await (await (await compile(code))(options)).frame(9);
  const alone = await (await (await compile(MIXED))({ ...options, set: { trails: 0.2 } })).frame(9);
  expect(crop(picture, { y: 2, height: 38 }).data).toEqual(crop(alone, { y: 2, height: 38 }).data);
  expect([picture.at(0, 0), picture.at(3, 0)]).toEqual([
    [255, 255, 255, 255],
    [127, 127, 127, 255],
  ]);
});

test("a grid puts each scene in a cell", async () => {
  const code = `${IMPORTS} export default grid([mixed, { scene: mixed, seed: 2 }], { columns: 1, gap: 2 });`;
  const [picture, open] = [await (await (await compile(code))()).frame(5), await compile(MIXED)];
  expect([picture.width, picture.height]).toEqual([84, 86]);
  for (const seed of [1, 2]) {
    const cell = crop(picture, { x: 2, y: 42 * seed - 40, width: 80, height: 40 });
    expect(cell.data).toEqual((await (await open({ seed })).frame(5)).data);
  }
});

test.each([false, true])(
  "a sequence starts each scene at its frame 0, and mixes them evenly (transparent: %s)",
  async (transparent) => {
    const code = `${IMPORTS} const clip = (seed, duration) => ({ scene: mixed, seed, duration });
    export default sequence([clip(1, 0.6), clip(2, 1)], { fade: 0.2 });`;
    const [{ frame, spec, renderer }, open] = [await (await compile(code))({ transparent }), await compile(MIXED)];
    const [first, second] = [await open({ seed: 1, transparent }), await open({ seed: 2, transparent })];
    // Each draws one particle at random, by the number of the output's frame.
    const lower = (picture) => crop(picture, { y: 22, height: 18 });
    expect(spec.frames).toBe(42);
    expect(lower(await frame(12)).data).toEqual(lower(await first.frame(12)).data);
    const [a, b] = [lower(await first.frame(15)), lower(await second.frame(3))];
    const mean = { bytes: a.bytes.map((level, i) => (level + b.bytes[i] + 1) >> 1) };
    expect(greatestDifference(lower(await frame(15)), mean)).toBeLessThanOrEqual(1);
    expect(lower(await frame(30)).data).toEqual(lower(await second.frame(18)).data);
    expect(renderer.simulation.state.playing[0]).toBeNull();
  },
);

describe("motionsim/scenes", () => {
  test("exports every built-in scene", () => {
    const names = readFileSync(join(root, "scenes/index.ts"), "utf8").match(/(?<=default as )\w+/g);
    expect(names.sort()).toEqual(builtinScenes());
  });

  test("gives a scene only those that it names, and they reshape to a rectangle", async () => {
    const open = await compile(`import { overlay } from "motionsim"; import { snow } from "motionsim/scenes";
      export default overlay({ size: [50, 100], draw() {} }, { scene: snow, fit: "reshape", params: { warmup: 0 } });`);
    const { renderer, source } = await open();
    expect(renderer.simulation.state.layers[0].simulation.settings).toMatchObject({ width: 100, height: 200 });
    expect(source.code).toContain("flakes");
    expect(source.code).not.toContain("launchers");
  });
});
