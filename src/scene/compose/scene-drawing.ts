import { over } from "../../base/blend.js";
import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { LoadedAssets } from "../../raster/assets.js";
import { parseColor } from "../../raster/color.js";
import { type Background, Framebuffer } from "../../raster/framebuffer.js";
import { CanvasPicture } from "../../raster/picture.js";
import type { Context2D, DrawContext, PrepareContext } from "../../sim/scene.js";
import type { Simulation } from "../../sim/simulation.js";
import type { Moment } from "../../sim/timeline.js";
import { type DirectedView, deepestPlacement, type Framing } from "./framing.js";

const BLACK = 0xff000000 | 0;

/** A call to a scene's `draw`. */
export interface DrawCall {
  readonly moment: Moment;
  /** Whether it has read `alpha` or `time`. Without either, frames between steps repeat. */
  interpolates: boolean;
}

let running: DrawCall | undefined;

/** The call to `draw` that is running on this thread. A scene that it holds is drawn at the same moment. */
export const currentDrawCall = (): DrawCall | undefined => running;

/** Calls one simulation's `prepare`, `backdrop` and `draw`, with what each of them gets. */
export class SceneDrawing {
  readonly #simulation: Simulation;
  readonly #assets: LoadedAssets;
  readonly #color: number;
  /** Pixels to a stage unit at the deepest zoom. */
  readonly #scale: number;
  readonly #zooms: boolean;
  #prepared: { value: unknown } | undefined;
  /** The backdrop that was drawn last, the parameters that it read, and their values with its framing. */
  #backdrop: { scenery: Framebuffer; picture: CanvasPicture; read: Set<string>; key: string } | undefined;

  constructor(simulation: Simulation, output: DirectedView, assets: LoadedAssets) {
    const { settings, name } = simulation;
    const color = parseColor(settings.background);
    if (color === undefined)
      throw new UsageError(`${name}: the background "${settings.background}" is not a CSS colour.`);
    this.#simulation = simulation;
    this.#assets = assets;
    this.#color = output.transparent ? 0 : over(color, BLACK);
    this.#scale = deepestPlacement(settings, output).scaleX;
    this.#zooms = this.#scale * Math.min(settings.width / output.width, settings.height / output.height) > 1.01;
  }

  /**
   * The background colour with the backdrop on it, valid until the next call. The backdrop is drawn again only for
   * another framing, or when a script has changed a parameter that it read.
   */
  background(framing: Framing, seconds: number): Background {
    const simulation = this.#simulation;
    if (!simulation.scene.backdrop || this.#color === 0) return this.#color;
    const params = simulation.settings.persist ? simulation.context.params : simulation.paramsAt(seconds);
    const keyOf = (read: Set<string>) => JSON.stringify([framing, ...[...read].map((name) => params[name])]);
    if (this.#backdrop && this.#backdrop.key === keyOf(this.#backdrop.read)) return this.#backdrop.picture;

    const { width, height, placement } = framing;
    const scenery = this.#backdrop?.scenery ?? new Framebuffer(width, height, placement, this.#assets.fonts);
    scenery.background = this.#color;
    scenery.resize(width, height, placement);
    const read = new Set<string>();
    const watched = new Proxy(params, { get: (_, name: string) => read.add(name) && params[name] });
    const context = { ...this.#prepareContext(placement.scaleX), params: watched };
    simulation.isolated("in backdrop", ["backdrop"], 0, () => simulation.scene.backdrop?.(scenery.ctx, context));
    const picture = new CanvasPicture(scenery.finishedCanvas(), width, height);
    this.#backdrop = { scenery, picture, read, key: keyOf(read) };
    return picture;
  }

  /** Calls `prepare`, unless that has been done. */
  prepare(): unknown {
    const simulation = this.#simulation;
    const prepare = () => simulation.scene.prepare?.(this.#prepareContext(this.#scale));
    this.#prepared ??= { value: simulation.isolated("in prepare", ["prepare"], 0, prepare) };
    return this.#prepared.value;
  }

  /** Draws the present state. Returns whether `draw` read `alpha` or `time`. */
  draw({ ctx, placement }: Framebuffer, moment: Moment, phase: string): boolean {
    const simulation = this.#simulation;
    const [outer, call] = [running, { moment, interpolates: false }];
    const context = this.#drawContext(call, placement.scaleX);
    running = call;
    try {
      simulation.isolated(phase, ["draw", moment.frame], moment.time, () =>
        simulation.scene.draw(ctx, simulation.state, context),
      );
    } finally {
      running = outer;
    }
    return call.interpolates;
  }

  #prepareContext(scale: number): PrepareContext {
    const paint: PrepareContext["paint"] = (width, height, draw) => this.#paint(width, height, draw, scale);
    return { ...this.#simulation.context, scale, assets: this.#assets.values, paint };
  }

  #drawContext(call: DrawCall, scale: number): DrawContext {
    const { time, alpha } = call.moment;
    const { context, input, hasInput } = this.#simulation;
    const [from, to] = [input.previousPointer, input.pointer];
    const mix = (before: number, after: number) => after + (before - after) * (1 - alpha);
    const timed = (value: number) => {
      call.interpolates = true;
      return value;
    };
    return {
      ...context,
      params: this.#simulation.paramsAt(time),
      get time() {
        return timed(time);
      },
      get alpha() {
        return timed(alpha);
      },
      pointer: { x: mix(from.x, to.x), y: mix(from.y, to.y), down: to.down },
      hasInput,
      scale,
      assets: this.#assets.values,
      prepared: this.prepare(),
    };
  }

  #paint(width: number, height: number, draw: (ctx: Context2D) => void, wanted: number): CanvasPicture {
    // A zoom is not the scene's doing, so a picture that it would make too large gets fewer pixels, and no error.
    const scale = this.#zooms ? Math.min(wanted, Math.max(1, LIMITS.side / Math.max(width, height))) : wanted;
    const [across, down] = [width, height].map((side) => Math.ceil(side * scale - 1e-9));
    if (!(Math.min(across, down) >= 1 && Math.max(across, down) <= 2 * LIMITS.side)) {
      throw new RangeError(`paint needs a size of 1 to ${2 * LIMITS.side} pixels a side, not ${across} by ${down}`);
    }
    const placement = { width, height, scaleX: across / width, scaleY: down / height, left: 0, top: 0 };
    const framebuffer = new Framebuffer(across, down, placement, this.#assets.fonts);
    draw(framebuffer.ctx);
    return framebuffer.toPicture();
  }
}
