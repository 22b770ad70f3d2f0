import { over } from "../kit/pixels/blend.js";
import { SceneError, UsageError } from "../sim/errors.js";
import { LIMITS } from "../sim/limits.js";
import type { Context2D, DrawContext, Pixels, PrepareContext } from "../sim/scene.js";
import type { Simulation } from "../sim/simulation.js";
import { StateGuard } from "../sim/state-guard.js";
import { copyState, firstDifference } from "../sim/state-inspect.js";
import type { Moment } from "../sim/timeline.js";
import type { LoadedAssets } from "./assets.js";
import { Board, fitStage, type Ground } from "./board.js";
import { parseColor } from "./color.js";
import { CanvasPicture } from "./picture.js";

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
  readonly board: Board;
  /** The background and backdrop, which `board` starts each frame with unless told otherwise. */
  readonly ground: Ground;
  /** Whether `draw` has read `alpha` or `time`. Without either, frames between steps repeat. */
  interpolates = false;
  readonly #assets: LoadedAssets;
  readonly #scale: number;
  readonly #prepared: unknown;
  readonly #guard = new StateGuard();

  constructor(simulation: Simulation, { width, height, transparent }: View, assets: LoadedAssets) {
    const { scene, settings } = simulation;
    const placement = fitStage(settings, width, height);
    this.simulation = simulation;
    this.#assets = assets;
    this.#scale = placement.scaleX;
    this.board = new Board(width, height, placement, assets.fonts);

    const background = parseColor(settings.background);
    if (background === undefined) {
      throw new UsageError(`${simulation.program.name}: the background "${settings.background}" is not a CSS colour.`);
    }
    this.ground = transparent ? 0 : over(background, BLACK);

    const context: PrepareContext = {
      ...simulation.context,
      scale: this.#scale,
      assets: assets.values,
      paint: this.#paint,
    };
    if (scene.backdrop && !transparent) {
      const board = new Board(width, height, placement, assets.fonts);
      board.ground = this.ground;
      board.clear();
      simulation.aside("in backdrop", ["backdrop"], 0, () => scene.backdrop?.(board.ctx, context));
      this.ground = new CanvasPicture(board.finishedCanvas(), width, height);
    }
    this.board.ground = this.ground;
    this.#prepared = simulation.aside("in prepare", ["prepare"], 0, () => scene.prepare?.(context));
  }

  /** Steps to a moment and draws it on `board`. */
  paint(moment: Moment): void {
    const { simulation, board } = this;
    const { frame, time, tick } = moment;
    let changedPath: () => string | undefined;
    const draw = () => simulation.scene.draw(board.ctx, simulation.state, this.#contextAt(moment));
    simulation.advanceTo(
      tick,
      () => {
        board.clear();
        changedPath = this.#watchState();
      },
      () => simulation.aside(`in draw at frame ${frame}`, ["draw", frame], time, draw),
      () => {
        const path = changedPath();
        if (!path) return;
        const advice = "Frames are drawn in any order, so only step may change the state.";
        throw new SceneError(
          `${simulation.program.name}: draw changed ${path} at frame ${frame} (step ${tick}). ${advice}`,
        );
      },
    );
  }

  /** The pixels of a moment, which stay valid until the next one is drawn. */
  draw(moment: Moment): Pixels {
    this.paint(moment);
    return this.board.pixels();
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

  /** Returns a function that gives the path of whatever has changed since. */
  #watchState(): () => string | undefined {
    const { simulation } = this;
    if (simulation.scene.observe) {
      const before = copyState(simulation.observe());
      return () => firstDifference(before, copyState(simulation.observe()))?.path;
    }
    this.#guard.remember(simulation.state);
    return () => this.#guard.changedPath();
  }

  readonly #paint = (width: number, height: number, draw: (ctx: Context2D) => void): CanvasPicture => {
    const [across, down] = [width, height].map((side) => Math.ceil(side * this.#scale - 1e-9));
    if (!(Math.min(across, down) >= 1 && Math.max(across, down) <= 2 * LIMITS.side)) {
      throw new RangeError(`paint needs a size of 1 to ${2 * LIMITS.side} pixels a side, not ${across} by ${down}`);
    }
    const placement = { width, height, scaleX: across / width, scaleY: down / height, left: 0, top: 0 };
    const board = new Board(across, down, placement, this.#assets.fonts);
    draw(board.ctx);
    return new CanvasPicture(board.canvas(), width, height);
  };
}
