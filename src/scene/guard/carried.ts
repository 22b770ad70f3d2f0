import { bytesOf } from "../../base/bytes.js";
import type { Framebuffer } from "../../raster/framebuffer.js";
import type { Variables } from "../../sim/host.js";
import type { Simulation } from "../../sim/simulation.js";
import { proxiesAnd, Snapshot } from "../../sim/state/snapshot.js";
import type { Moment } from "../../sim/timeline.js";
import type { Framing } from "../compose/framing.js";

/** What the checks need of a painter. */
export interface Drawer {
  readonly simulation: Simulation;
  readonly framebuffer: Framebuffer;
  /** What `prepare` returned. */
  readonly prepared: unknown;
  /** A painter of another simulation, for the same output. */
  forTwin(twin: Simulation, framing: Framing): Drawer;
  paint(moment: Moment, framing: Framing): void;
}

/** All beside the state that `draw` could keep something in. */
export function variablesOf({ simulation: { host, scenes, state }, prepared }: Drawer): Variables {
  const found = host.ownCode?.variablesOfDraw(scenes, [state, prepared]);
  found?.values.set("prepared", prepared);
  return found ?? { values: new Map(), assigned: new Set(), usesPrivateFields: false };
}

/** The first frame, one half way, and the last before a moment. */
function momentsBefore(moment: Moment): Moment[] {
  const { frame, time, tick } = moment;
  const frames = [0, frame >> 1, frame - 1].filter((earlier) => earlier >= 0).sort((a, b) => a - b);
  return [...new Set(frames)].map((earlier) => {
    const steps = (tick * earlier) / frame;
    return { ...moment, frame: earlier, time: (time * earlier) / frame, tick: Math.ceil(steps), alpha: 1 };
  });
}

/**
 * Tests whether `draw` carries something from frame to frame, just after `drawer` has drawn `moment`. A twin draws the
 * same moment after other frames, and must give the same pixels. Then it draws it once more, which must change nothing:
 * a counter may not show until much later. Gives the path of such a counter, if there is one.
 */
export function findCarried(
  drawer: Drawer,
  moment: Moment,
  hasDrawnBefore: boolean,
  framing: Framing,
): { path?: string } | undefined {
  const simulation = drawer.simulation.startTwin?.() as Simulation;
  simulation.advanceTo(0);
  const twin = drawer.forTwin(simulation, framing);
  // Under trails the drawing has no background.
  if (drawer.framebuffer.background === 0) twin.framebuffer.background = 0;
  for (const earlier of hasDrawnBefore ? [] : momentsBefore(moment)) twin.paint(earlier, framing);
  twin.paint(moment, framing);
  const isSame = bytesOf(twin.framebuffer.pixels().data).equals(bytesOf(drawer.framebuffer.pixels().data));

  const before = new Map(
    [...variablesOf(twin).values].map(([name, value]) => [name, new Snapshot().take(value, proxiesAnd())]),
  );
  twin.paint(moment, framing);
  for (const [name, value] of variablesOf(twin).values) {
    const change = before.get(name)?.change(value, name);
    // A package may count its calls or number its objects, to no effect.
    if (change && !change.chain.some((object) => simulation.host.ownCode?.isOfPackage(object))) return change;
  }
  return isSame ? undefined : {};
}
