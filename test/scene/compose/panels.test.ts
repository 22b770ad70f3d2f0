import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { layOutPanels, shownSize } from "../../../src/scene/compose/panel-layout.js";
import { stopsBefore } from "../../../src/scene/compose/stops.js";
import { compile, crop, MIXED } from "./support.js";

const STAGE = { width: 80, height: 40 };

test.each([
  [{}, {}],
  [{ persist: true }, {}],
  [{ trails: 0.2 }, {}],
  [{ trails: 0.2 }, { fps: 50 }],
  [{ trails: 0.2 }, { speed: 0.3 }],
  [{ trails: 0.2 }, { input: [{ at: 0.1, view: [20, 10, 40, 20], over: 2 }] }],
  [{ persist: true }, { input: [{ at: 0.1, view: [20, 10, 40, 20], over: 2 }] }],
  [{}, { fps: 50, transparent: true, input: [{ at: 0.1, pointer: [9, 9], over: 0.3 }] }],
])("each panel is the render that it would be alone (%j, %j)", async (set, options) => {
  const open = await compile(MIXED);
  const runs = [1, 2, 3].map((speed) => ({ ...options, seed: speed + 10, set: { ...set, speed }, scale: 1 }));
  const alone = await Promise.all(runs.map((run) => open(run)));
  const panels = alone.map(({ spec: { seed, params } }) => ({ label: `speed=${params.speed}`, seed, params }));
  const size = shownSize(STAGE, { panels });
  const grid = await open({ ...options, set }, { ...size, panels });
  const { rectangles } = layOutPanels(STAGE, grid.spec);
  // Near frames go on from the last, and far ones start their trails again.
  for (const frame of [0, 1, 3, 29]) {
    const picture = await grid.frame(frame);
    for (const [index, run] of alone.entries()) {
      expect(crop(picture, rectangles[index]).data, `frame ${frame}`).toEqual((await run.frame(frame)).data);
      expect(grid.renderer.simulation.state.panels[index].state).toEqual(run.renderer.simulation.state);
    }
  }
  const ticks = (runs) => runs.flatMap(({ cues }) => cues.map(({ tick }) => tick)).sort();
  expect(ticks([grid])).toEqual(ticks(alone));
});

test("panels share no module variable, and a view applies inside each", async () => {
  const open = await compile(`let steps = 0;
    export default { size: [80, 40], step() { steps++ }, observe: () => steps,
      draw(ctx) { ctx.fillStyle = "#f00"; ctx.fillRect(40, 20, 10, 10) } };`);
  const shown = { panels: ["1", "2"].map((seed) => ({ label: seed, seed, params: {} })), view: [40, 20, 10, 10] };
  const { frame, renderer, spec } = await open({}, { width: 120, height: 80, ...shown });
  const picture = await frame(5);
  for (const rectangle of layOutPanels(STAGE, spec).rectangles) {
    expect(new Set(crop(picture, rectangle).data)).toEqual(new Set([0xff0000ff | 0]));
  }
  expect(renderer.simulation.state.panels.map(({ simulation }) => simulation.observe())).toEqual([5, 5]);
});

test("a panel's notices reach the grid, and a long seek draws only the frames of its last trails", async () => {
  const open = await compile(MIXED);
  const { spec } = await open({ set: { trails: 0.2 } });
  const panels = ["1", "2"].map((seed) => ({ label: seed, seed, params: spec.params }));
  const { simulation } = (await open({}, { width: 200, height: 100, panels })).renderer;
  const [panel] = simulation.state.panels.map((held) => held.simulation);
  const draw = vi.spyOn(panel.scene, "draw");
  panel.notices.push("a note");
  for (const tick of [...stopsBefore(simulation, 900), 900]) simulation.advanceTo(tick);
  expect(draw).toHaveBeenCalledTimes(7);
  expect(simulation.notices).toEqual(["a note"]);
});

test("at the size that a grid asks for, each panel has the stage's size, and none overlaps", () => {
  const side = fc.integer({ min: 40, max: 1300 });
  const fits = fc.property(side, side, fc.integer({ min: 1, max: 16 }), (width, height, count) => {
    const panels = Array.from({ length: count }, (_, i) => ({ label: "", seed: String(i), params: {} }));
    const size = shownSize({ width, height }, { panels });
    const { rectangles, labelHeight } = layOutPanels({ width, height }, { ...size, panels });
    rectangles.forEach((cell, index) => {
      expect(cell).toMatchObject({ width, height });
      expect([
        cell.x >= 0,
        cell.y >= labelHeight,
        cell.x + width <= size.width,
        cell.y + height <= size.height,
      ]).not.toContain(false);
      const before = rectangles[index - 1];
      if (before) expect(cell.x >= before.x + width || cell.y >= before.y + height + labelHeight).toBe(true);
    });
  });
  fc.assert(fits, { seed: 1, numRuns: 300 });
});

test("where two things vary, the faster runs along the rows", () => {
  const panels = [1, 2, 3].flatMap((a) => [1, 2].map((b) => ({ label: "", seed: "1", params: { a, b } })));
  const { rectangles } = layOutPanels(STAGE, { width: 600, height: 300, panels });
  expect(new Set(rectangles.map(({ x }) => x)).size).toBe(2);
});
