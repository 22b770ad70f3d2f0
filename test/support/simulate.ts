import { parseOptions } from "../../src/render/options.js";
import { resolveShot } from "../../src/render/resolve-shot.js";
import { programOf } from "../../src/render/scene-program.js";
import { loadScene } from "../../src/render/scene-source.js";
import { Simulation } from "../../src/sim/simulation.js";

/** A scene's real simulation in this process, to step with `advanceTo`. Options are the CLI's. */
export async function startSimulation(scene, options = {}, onCue = undefined) {
  const loaded = await loadScene(scene);
  const shot = resolveShot(loaded, parseOptions(options));
  return new Simulation(programOf(loaded.source), shot, { timeLimit: Infinity, onCue });
}
