import { over } from "../base/blend.js";
import { UsageError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import type { LoadedAssets } from "../raster/assets.js";
import { parseColor } from "../raster/color.js";
import { type Background, Framebuffer, fitStage } from "../raster/framebuffer.js";
import { CanvasPicture } from "../raster/picture.js";
import type { Context2D, DrawContext, Pixels, PrepareContext } from "../sim/scene.js";
import type { Simulation } from "../sim/simulation.js";
import type { Moment } from "../sim/timeline.js";
import { DrawGuard } from "./draw-guard.js";

/** The output that a painter draws for. */
export interface View {
  /** Pixels. */
  width: number;
  height: number;
  transparent: boolean;
}

const BLACK = 0xff000000 | 0;

/** Draws one simulation's states at one output size. */
export class Painter {
  readonly simulation: Simulation;
  readonly framebuffer: Framebuffer;
  /** The background and backdrop, which `framebuffer` starts each frame with unless told otherwise. */
  readonly background: Background;
  /** Whether `draw` has read `alpha` or `time`. Without either, frames between steps repeat. */
  interpolates = false;
  readonly #assets: LoadedAssets;
  readonly #scale: number;
  readonly #prepared: unknown;
  readonly #guard: DrawGuard;

  constructor(simulation: Simulation, { width, height, transparent }: View, assets: LoadedAssets) {
    const { scene, settings } = simulation;
    const placement = fitStage(settings, width, height);
    this.simulation = simulation;
    this.#guard = new DrawGuard(simulation);
    this.#assets = assets;
    this.#scale = placement.scaleX;
    this.framebuffer = new Framebuffer(width, height, placement, assets.fonts);

    const color = parseColor(settings.background);
    if (color === undefined) {
      throw new UsageError(`${simulation.program.name}: the background "${settings.background}" is not a CSS colour.`);
    }
    this.background = transparent ? 0 : over(color, BLACK);

    const context: PrepareContext = {
      ...simulation.context,
      scale: this.#scale,
      assets: assets.values,
      paint: this.#paint,
    };
    if (scene.backdrop && !transparent) {
      const framebuffer = new Framebuffer(width, height, placement, assets.fonts);
      framebuffer.background = this.background;
      framebuffer.clear();
      simulation.isolated("in backdrop", ["backdrop"], 0, () => scene.backdrop?.(framebuffer.ctx, context));
      this.background = new CanvasPicture(framebuffer.finishedCanvas(), width, height);
    }
    this.framebuffer.background = this.background;
    this.#prepared = simulation.isolated("in prepare", ["prepare"], 0, () => scene.prepare?.(context));
  }

  /** Steps to a moment and draws it on `framebuffer`. */
  paint(moment: Moment): void {
    const { simulation, framebuffer } = this;
    const { frame, time, tick } = moment;
    const draw = () => simulation.scene.draw(framebuffer.ctx, simulation.state, this.#contextAt(moment));
    simulation.advanceTo(
      tick,
      () => {
        framebuffer.clear();
        this.#guard.remember();
      },
      () => simulation.isolated(`in draw at frame ${frame}`, ["draw", frame], time, draw),
      () => this.#guard.check(moment),
    );
  }

  /** The pixels of a moment, which stay valid until the next one is drawn. */
  draw(moment: Moment): Pixels {
    this.paint(moment);
    return this.framebuffer.pixels();
  }

  #contextAt({ time, alpha }: Moment): DrawContext {
    const { context, input, hasInput } = this.simulation;
    const [from, to] = [input.previousPointer, input.pointer];
    const mix = (before: number, after: number) => after + (before - after) * (1 - alpha);
    const timed = (value: number) => {
      this.interpolates = true;
      return value;
    };
    return {
      ...context,
      get time() {
        return timed(time);
      },
      get alpha() {
        return timed(alpha);
      },
      pointer: { x: mix(from.x, to.x), y: mix(from.y, to.y), down: to.down },
      hasInput,
      scale: this.#scale,
      assets: this.#assets.values,
      prepared: this.#prepared,
    };
  }

  readonly #paint = (width: number, height: number, draw: (ctx: Context2D) => void): CanvasPicture => {
    const [across, down] = [width, height].map((side) => Math.ceil(side * this.#scale - 1e-9));
    if (!(Math.min(across, down) >= 1 && Math.max(across, down) <= 2 * LIMITS.side)) {
      throw new RangeError(`paint needs a size of 1 to ${2 * LIMITS.side} pixels a side, not ${across} by ${down}`);
    }
    const placement = { width, height, scaleX: across / width, scaleY: down / height, left: 0, top: 0 };
    const framebuffer = new Framebuffer(across, down, placement, this.#assets.fonts);
    draw(framebuffer.ctx);
    return new CanvasPicture(framebuffer.canvas(), width, height);
  };
}
