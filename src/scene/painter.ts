import type { LoadedAssets } from "../raster/assets.js";
import { type Background, Framebuffer } from "../raster/framebuffer.js";
import type { Pixels } from "../sim/scene.js";
import type { Simulation } from "../sim/simulation.js";
import type { Moment } from "../sim/timeline.js";
import { type DirectedView, type Framing, placeStage, viewGlides } from "./compose/framing.js";
import { KeptCanvas, keepsCanvas } from "./compose/kept-canvas.js";
import { SceneDrawing } from "./compose/scene-drawing.js";
import { DrawGuard } from "./guard/draw-guard.js";

export type { View } from "./compose/framing.js";

/** Draws one simulation's states for one output. */
export class Painter {
  readonly simulation: Simulation;
  readonly framebuffer: Framebuffer;
  /**
   * The background and backdrop of the frame that was drawn last. `framebuffer` starts each frame with it, unless
   * it is given another.
   */
  background: Background;
  /** Whether `draw` has read `alpha` or `time`. Without either, frames between steps repeat. */
  interpolates = false;
  readonly #output: DirectedView;
  readonly #assets: LoadedAssets;
  readonly #glides: boolean;
  readonly #drawing: SceneDrawing;
  readonly #kept: KeptCanvas | undefined;
  readonly #guard: DrawGuard | undefined;

  /** `framing` is that of the first frame, where `output` does not decide it. */
  constructor(simulation: Simulation, output: DirectedView, assets: LoadedAssets, framing?: Framing) {
    this.simulation = simulation;
    this.#output = output;
    this.#assets = assets;
    this.#glides = viewGlides(output);
    this.#drawing = new SceneDrawing(simulation, output, assets);
    this.#kept = KeptCanvas.of(simulation);
    // Each panel has a painter, and so a guard, of its own. A page keeps its canvas itself.
    this.#guard = output.panels ? undefined : new DrawGuard(this, keepsCanvas(simulation));
    const first = framing ?? this.#framingOf(output.view);
    this.framebuffer = new Framebuffer(first.width, first.height, first.placement, assets.fonts);
    this.background = this.#drawing.background(first, 0);
    this.framebuffer.background = this.background;
    if (!this.#kept) this.#drawing.prepare();
  }

  /** Steps to a moment and draws it on `framebuffer`. */
  paint(moment: Moment, framing = this.#framingOf(moment.view ?? this.#output.view)): void {
    const { simulation, framebuffer } = this;
    const guard = this.#guard;
    simulation.advanceTo(
      moment.tick,
      () => {
        const isBehindDrawing = framebuffer.background === this.background;
        this.background = this.#drawing.background(framing, moment.time);
        if (isBehindDrawing) framebuffer.background = this.background;
        framebuffer.resize(framing.width, framing.height, framing.placement);
        guard?.remember();
      },
      () => {
        if (this.#kept) this.#kept.showOn(framebuffer.ctx);
        else if (this.#drawing.draw(framebuffer, moment, `in draw at frame ${moment.frame}`)) this.interpolates = true;
      },
      () => guard?.check(moment),
    );
    guard?.review(moment, framing);
  }

  /** What `prepare` returned. */
  get prepared(): unknown {
    return this.#drawing.prepare();
  }

  /** A painter of another run of the scene, for the same output. */
  forTwin(twin: Simulation, framing: Framing): Painter {
    return new Painter(twin, this.#output, this.#assets, framing);
  }

  /** The pixels of a moment, which stay valid until the next one is drawn. */
  draw(moment: Moment, framing?: Framing): Pixels {
    this.paint(moment, framing);
    return this.framebuffer.pixels();
  }

  #framingOf(view: Moment["view"]): Framing {
    const { width, height, panels } = this.#output;
    const { settings } = this.simulation;
    // The view and the fit apply inside each panel, and not to their grid.
    const placement = panels
      ? placeStage(settings, { width, height }, undefined)
      : placeStage(settings, this.#output, view, this.#glides);
    return { width, height, placement };
  }
}
