import { UsageError } from "../base/errors.js";
import type { Params } from "../sim/params.js";
import type { Scene } from "../sim/scene.js";
import { resolveSettings } from "../sim/settings.js";
import type { Simulation } from "../sim/simulation.js";
import { assetsOf } from "./assets.js";
import { Painter } from "./painter.js";
import type { SceneSource } from "./source.js";
import { startSimulation } from "./start-simulation.js";

export interface ScriptTask {
  source: SceneSource;
  spec: Parameters<typeof startSimulation>[1];
  timeLimit?: number;
}

/** A step may read a parameter only now and then, so the scene gets this long after a script's last change. */
const GRACE_SECONDS = 10;
const DRAWS_A_SECOND = 4;
/** Pixels a side. Nobody looks at these frames. */
const SIDE = 32;

/** The same parameters, which add each name that is read to `names`. */
const recording = (params: Params, names: Set<unknown>): Params =>
  new Proxy(params, { get: (target, name) => names.add(name) && Reflect.get(target, name) });

/** Makes one of a scene's functions record what it reads. Each gets its context last. */
function record(scene: Scene, name: "init" | "prepare", names: Set<unknown>): void {
  const original = scene[name];
  if (!original) return;
  Reflect.set(scene, name, (...values: { params: Params }[]) => {
    const context = values.pop() as { params: Params };
    return Reflect.apply(original, scene, [...values, { ...context, params: recording(context.params, names) }]);
  });
}

/** Refuses a script that sets a parameter which the scene reads only as it starts, since that would change nothing. */
export function checkScript({ source, spec, timeLimit }: ScriptTask): void {
  const sets = (spec.input ?? []).filter((event) => "set" in event);
  const [atStart, whileRunning] = [new Set<unknown>(), new Set<unknown>()];
  const beforeInit = (simulation: Simulation) => {
    const { scene, name, paramsAt } = simulation;
    resolveSettings(scene, recording(spec.params, atStart), name);
    for (const part of ["init", "prepare"] as const) record(scene, part, atStart);
    Object.assign(simulation, { paramsAt: (seconds: number) => recording(paramsAt(seconds), whileRunning) });
  };
  const small = { ...spec, width: SIDE, height: SIDE, transparent: true, panels: undefined };
  const simulation = startSimulation(source, small, { timeLimit, beforeInit });
  const painter = new Painter(simulation, small, assetsOf(source));

  const names = [...new Set(sets.flatMap(({ set }) => Object.keys(set)))];
  const unused = () => names.find((name) => atStart.has(name) && !whileRunning.has(name));
  const { rate, duration } = simulation.settings;
  const end = sets.reduce((latest, { at }) => Math.max(latest, at + GRACE_SECONDS), Math.min(duration, 60));
  for (let frame = 0; unused() && frame <= end * DRAWS_A_SECOND; frame++) {
    const tick = Math.ceil((frame * rate) / DRAWS_A_SECOND);
    painter.paint({ frame, tick, time: tick / rate, alpha: 1 });
  }
  const name = unused();
  if (!name) return;
  throw new UsageError(
    `The input script sets "${name}", but ${source.name} reads it only as it starts, so nothing would change. ` +
      `Give it with --set ${name}=…, or read it from the params of step or draw.`,
  );
}
