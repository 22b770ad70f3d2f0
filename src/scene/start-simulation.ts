import { type Conditions, Simulation, type SimulationHooks } from "../sim/simulation.js";
import { assetsOf } from "./assets.js";
import type { DirectedView } from "./compose/framing.js";
import { ownAssets } from "./compose/own-assets.js";
import { startPanels } from "./compose/panels.js";
import { runScene } from "./compose/run-scene.js";
import { evaluateScene } from "./evaluate.js";
import { sceneSettings } from "./outline.js";
import type { SceneSource } from "./source.js";

/** Evaluates a scene afresh, and steps it through its warm-up. With `spec.panels`, the simulation is of their grid. */
export function startSimulation(
  source: SceneSource,
  spec: Conditions & DirectedView,
  hooks: SimulationHooks = {},
): Simulation {
  if (spec.panels) {
    const settings = sceneSettings({ source, conditions: spec, timeLimit: hooks.timeLimit });
    const start = startSimulation.bind(null, source);
    return startPanels({ name: source.name, settings, assets: assetsOf(source), start }, spec, hooks);
  }
  const { host, scene } = evaluateScene(source, spec, hooks.timeLimit, hooks.isSilent);
  const twinHooks = { timeLimit: hooks.timeLimit, beforeWarmup: true, isSilent: true };
  const startTwin = hooks.isSilent ? undefined : () => startSimulation(source, spec, twinHooks);
  return runScene((own) => new Simulation(host, scene, spec, { ...own, startTwin }), {
    output: spec,
    hooks,
    assets: ownAssets(source, host, scene, scene),
    assetsOf: (held) => ownAssets(source, host, scene, held),
    holders: [],
    keepsOwnCanvas: "page" in source,
  });
}
