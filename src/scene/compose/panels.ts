import { palette } from "../../base/palette.js";
import { cellFunctions } from "../../kit/compose/grid.js";
import type { LoadedAssets } from "../../raster/assets.js";
import type { Scene } from "../../sim/scene.js";
import type { Settings } from "../../sim/settings.js";
import { type Conditions, currentSimulation, Simulation, type SimulationHooks } from "../../sim/simulation.js";
import { Sandbox } from "../sandbox/sandbox.js";
import type { DirectedView } from "./framing.js";
import { HeldScene } from "./held-scene.js";
import { layOutPanels } from "./panel-layout.js";
import { drawsAsItSteps } from "./stops.js";

/** The grid takes each panel straight to where it is going, which costs what the panel's steps would cost alone. */
class PanelGrid extends Simulation {
  get panels(): HeldScene[] {
    return (this.state as { panels: HeldScene[] }).panels;
  }

  override advanceTo(tick: number, ...calls: (() => void)[]): void {
    if (tick > this.tick) for (const panel of this.panels) panel.advance(tick - this.tick);
    super.advanceTo(tick, ...calls);
    for (const notice of this.panels.flatMap(({ simulation }) => simulation.notices)) {
      if (!this.notices.includes(notice)) this.notices.push(notice);
    }
  }
}

/** The scene that the panels vary. */
export interface Varied {
  name: string;
  /** Under the render's own parameters. */
  settings: Settings;
  assets: LoadedAssets;
  /** Starts it as if it were alone. */
  start(spec: Conditions & DirectedView, hooks: SimulationHooks): Simulation;
}

/** A simulation of a labelled grid, whose stage is the output's pixels. */
export function startPanels(varied: Varied, spec: Conditions & DirectedView, hooks: SimulationHooks): Simulation {
  const { name, settings, assets } = varied;
  const { panels = [], ...alone } = spec;
  const { rectangles, labelHeight } = layOutPanels(settings, spec);
  const cells = panels.map(({ label, seed, params }, index) => {
    const rectangle = rectangles[index];
    const output = { ...alone, seed, params, width: rectangle.width, height: rectangle.height };
    const start = () =>
      new HeldScene({
        holder: currentSimulation(),
        rectangle,
        output,
        assets,
        isPanel: true,
        start: (onCue) => varied.start(output, { timeLimit: hooks.timeLimit, onCue }),
        // So many sounds at once add up to about the loudness of one.
        onCue: (cue) => hooks.onCue?.({ ...cue, gain: cue.gain / Math.sqrt(panels.length) }),
      });
    return { rectangle, label, start };
  });
  const { init, prepare, draw } = cellFunctions(cells, labelHeight);
  const scene: Scene<
    Record<never, never>,
    { panels: HeldScene[] },
    Record<never, never>,
    ReturnType<typeof prepare>
  > = {
    size: [spec.width, spec.height],
    background: palette.panel,
    rate: settings.rate,
    duration: settings.duration,
    period: settings.period,
    persist: settings.persist,
    init: () => ({ panels: init().cells as HeldScene[] }),
    prepare,
    draw: (ctx, state, context) => draw(ctx, { cells: state.panels }, context),
  };
  // Each panel keeps to the time limit by itself.
  const host = new Sandbox({ name, seed: spec.seed, timeLimit: Infinity, locate: () => undefined, runsTimers: false });
  const grid = new PanelGrid(host, scene as Scene, { params: {}, seed: spec.seed, input: null }, hooks);
  drawsAsItSteps(grid, (goal) => Math.min(...grid.panels.map((panel) => panel.aimAt(goal))));
  return grid;
}
