import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadScene } from "../../src/render/load-scene.js";
import { outlineHere } from "../../src/render/outline-here.js";
import { parseOptions } from "../../src/render/recipe/options.js";
import { resolveSpec } from "../../src/render/recipe/resolve-spec.js";
import { checkScript } from "../../src/scene/check-script.js";
import { startSimulation } from "../../src/scene/start-simulation.js";
import { fail } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";

test("a script's parameters reach step, and one that is read only at the start is refused", async () => {
  const cwd = sceneFolder(`
    params: { side: 9, count: 1, speed: 1, rare: 1, hue: 1 },
    size: ({ side }) => [side, side],
    init: ({ params: { count, speed, rare, hue } }) => ({ x: 0 }),
    step(state, { params, tick, hasInput }) { state.x += params.speed + hasInput; if (tick === 200) params.rare; },
    draw(ctx, state, { params }) { params.hue; },`);
  const loaded = await loadScene(join(cwd, "scene.ts"), outlineHere);
  const spec = await resolveSpec(loaded, parseOptions({}));
  const taskFor = (set) => ({ source: loaded.source, spec: { ...spec, input: [{ at: 1, set }] } });
  checkScript(taskFor({ speed: 2, rare: 2, hue: 2 }));
  for (const name of ["side", "count"]) {
    expect(() => checkScript(taskFor({ speed: 2, [name]: 2 }))).toThrow(`sets "${name}", but scene.ts reads it only`);
  }
  const simulation = startSimulation(loaded.source, taskFor({ speed: 100 }).spec);
  simulation.advanceTo(32);
  expect(simulation.state.x).toBe(30 + 2 * 100);
});

test.each(["still", "trace", "verify"])("%s refuses such a script", async (command) => {
  const cwd = sceneFolder("params: { count: 1 }, init: ({ params }) => [params.count], draw() {},");
  writeFileSync(join(cwd, "in.yaml"), "- { at: 0.1, set: { count: 2 } }");
  expect(await fail(2, [command, "scene.ts", "--input", "in.yaml"], { cwd })).toContain('sets "count", but');
});
