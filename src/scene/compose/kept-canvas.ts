import { persistsOnlyForParts } from "../../kit/compose/parts.js";
import type { LoadedAssets } from "../../raster/assets.js";
import { type Framebuffer, framebufferOf } from "../../raster/framebuffer.js";
import { StageCanvas } from "../../raster/stage-canvas.js";
import type { Context2D } from "../../sim/scene.js";
import type { Simulation } from "../../sim/simulation.js";
import { type DirectedView, deepestPlacement } from "./framing.js";
import { SceneDrawing } from "./scene-drawing.js";

/** Whether a simulation's own drawing builds up, and not only that of scenes which it holds. */
export const keepsCanvas = ({ settings, scene }: Simulation): boolean =>
  settings.persist && !persistsOnlyForParts(scene);

const canvases = new WeakMap<Simulation, KeptCanvas>();

/**
 * The canvas of a scene with `persist`. Drawing on it is a part of stepping, and showing it changes nothing, so a
 * frame is the same however it is reached. It holds the whole stage whatever the view, because `draw` may read it.
 */
export class KeptCanvas {
  readonly #simulation: Simulation;
  readonly #drawing: SceneDrawing;
  readonly #canvas: StageCanvas;
  readonly #framebuffer: Framebuffer;

  static of(simulation: Simulation): KeptCanvas | undefined {
    return canvases.get(simulation);
  }

  /** Draws the first state. */
  constructor(simulation: Simulation, output: DirectedView, assets: LoadedAssets) {
    const { settings } = simulation;
    const scale = deepestPlacement(settings, output);
    this.#simulation = simulation;
    this.#drawing = new SceneDrawing(simulation, output, assets);
    this.#canvas = new StageCanvas(settings.width, settings.height, { scale, fonts: assets.fonts });
    this.#framebuffer = framebufferOf(this.#canvas.getContext("2d"));
    const { placement, bounds } = this.#framebuffer;
    this.#framebuffer.background = this.#drawing.background(
      { width: bounds.right, height: bounds.bottom, placement },
      0,
    );
    this.#framebuffer.clear();
    canvases.set(simulation, this);
    this.draw();
  }

  /** Draws the present state over all that came before. */
  draw(): void {
    const { tick, settings } = this.#simulation;
    const moment = { frame: tick, tick, time: tick / settings.rate, alpha: 1 };
    this.#framebuffer.resetState();
    this.#drawing.draw(this.#framebuffer, moment, `in draw at step ${tick}${tick < 0 ? " (warm-up)" : ""}`);
  }

  showOn(ctx: Context2D): void {
    // A view that will zoom in later shows the canvas much reduced until then, and thin lines need averaging.
    if (framebufferOf(ctx).placement.scaleX < 0.9 * this.#framebuffer.placement.scaleX) {
      ctx.imageSmoothingQuality = "medium";
    }
    this.#canvas.showOn(ctx);
  }
}
