import type { Simulation } from "../../sim/simulation.js";
import { findNaNs } from "../../sim/state/inspect.js";
import { NAN_ADVICE } from "./advice.js";

function ownNaN(simulation: Simulation, excused: Set<string>): string | undefined {
  for (const { path } of findNaNs(simulation.observe())) if (!excused.has(path)) return path;
  return undefined;
}

/** The paths of the NaNs that packages start with, which are their own business, as in cannon-es's static planes. */
function packageNaNs(simulation: Simulation): Set<string> {
  const isOfPackage = (object: object) => simulation.host.ownCode?.isOfPackage(object);
  const found = [...findNaNs(simulation.observe())].filter(({ chain }) => chain.slice(1).some(isOfPackage));
  return new Set(found.map(({ path }) => path));
}

const excusedIn = new WeakMap<Simulation, Set<string>>();

/** Adds a notice if the state holds a NaN, with the step that made it, and returns whether it did. */
export function noteNaN(simulation: Simulation): boolean {
  const { startTwin, notices, tick, name } = simulation;
  if (!startTwin || !simulation.host.ownCode) return false;
  const excused = excusedIn.get(simulation) ?? packageNaNs(startTwin());
  excusedIn.set(simulation, excused);
  if (!ownNaN(simulation, excused)) return false;

  // A walk of the state costs more than a step, so one run looks in strides, and a second within the stride.
  const search = (from: number | undefined, stride: number) => {
    const twin = startTwin();
    const first = twin.tick;
    twin.advanceTo(Math.max(first, from ?? first));
    while (twin.tick < tick && !ownNaN(twin, excused)) twin.advanceTo(Math.min(tick, twin.tick + stride));
    return { at: twin.tick, isFirst: twin.tick === first, path: ownNaN(twin, excused) };
  };
  const stride = Math.ceil(Math.sqrt(tick + 1));
  const { at, isFirst, path } = search(search(undefined, stride).at - stride, 1);
  if (path)
    notices.push(`${name}: ${path} is NaN ${isFirst ? "from the start" : `after step ${at - 1}`}. ${NAN_ADVICE}`);
  return true;
}
