import { DEFAULT_TIME_LIMIT } from "../base/limits.js";
import type { Scene } from "../sim/scene.js";
import { checkScene } from "../sim/settings.js";
import { programOf } from "./program.js";
import { Sandbox } from "./sandbox/sandbox.js";
import type { EvaluationSpec } from "./scene-program.js";
import type { SceneSource } from "./source.js";

/** Runs a scene's top level in a new sandbox, so that it shares no variable with any other run. */
export function evaluateScene(
  source: SceneSource,
  spec: EvaluationSpec,
  // The watch costs a thread for each call, and built-in scenes are known to return.
  timeLimit = source.path === null ? Infinity : DEFAULT_TIME_LIMIT,
  isSilent = false,
): { host: Sandbox; scene: Scene } {
  const { name } = source;
  const program = programOf(source);
  const host = new Sandbox({
    ...{ name, timeLimit, isSilent, seed: spec.seed, locate: program.locate, runsTimers: !program.runsOwnTimers },
    evaluateAgain: (otherSpec) => evaluateScene(source, otherSpec, timeLimit, true),
  });
  const load = () => checkScene(host.settle(program.evaluate(host, spec)), name);
  host.scene = host.supervise(() => "while loading", load);
  return { host, scene: host.scene };
}
