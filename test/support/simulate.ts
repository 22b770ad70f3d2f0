import { loadScene } from "../../src/render/load-scene.js";
import { outlineHere } from "../../src/render/outline-here.js";
import { parseOptions } from "../../src/render/recipe/options.js";
import { resolveSpec } from "../../src/render/recipe/resolve-spec.js";
import { startSimulation as start } from "../../src/scene/start-simulation.js";

/** A scene's real simulation in this process, to step with `advanceTo`. Options are the CLI's. */
export async function startSimulation(scene, options = {}, onCue = undefined) {
  const loaded = await loadScene(scene, outlineHere);
  const spec = await resolveSpec(loaded, parseOptions(options));
  return start(loaded.source, spec, { timeLimit: Infinity, onCue });
}
