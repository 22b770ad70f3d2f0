import type { Embedded, EmbeddedLook, Rectangle } from "../../kit/compose/embed.js";
import { copyPixels } from "../../kit/pixels/copy-pixels.js";
import { drawPixels } from "../../kit/pixels/draw-pixels.js";
import { Target } from "../../kit/pixels/target.js";
import { surfaceOf } from "../../kit/surface.js";
import type { LoadedAssets } from "../../raster/assets.js";
import type { Bounds } from "../../raster/context/stage.js";
import { framebufferOf } from "../../raster/framebuffer.js";
import type { Context2D, Cue, Pixels } from "../../sim/scene.js";
import type { Simulation } from "../../sim/simulation.js";
import { stateView } from "../../sim/state/view.js";
import { fpsValue, type Moment, Timeline } from "../../sim/timeline.js";
import { Painter } from "../painter.js";
import { type DirectedView, type Framing, placeStage, shiftPlacement, viewGlides } from "./framing.js";
import { HeldTrails, trailLength } from "./held-trails.js";
import { currentDrawCall } from "./scene-drawing.js";

/** How one scene lies in another. */
export interface Holding {
  holder: Simulation;
  rectangle: Rectangle;
  /** The rectangle as an output of its own, at the holder's deepest zoom. */
  output: DirectedView;
  assets: LoadedAssets;
  /** Whether it is a panel, which is moved on by many steps at once, and never stands still. */
  isPanel: boolean;
  start(onCue: (cue: Cue) => void): Simulation;
  /** Gets its cues, at the holder's ticks. */
  onCue(cue: Cue): void;
}

/** The whole pixels on which a rectangle falls, under x' = ax + e and y' = dy + f. */
export function pixelBounds(area: Rectangle, { a, d, e, f }: Record<"a" | "d" | "e" | "f", number>): Bounds {
  const [left, right] = [area.x, area.x + area.width].map((x) => Math.round(a * x + e));
  const [top, bottom] = [area.y, area.y + area.height].map((y) => Math.round(d * y + f));
  return { left, top, right, bottom };
}

/** A count of steps that rounding must not turn into one more. */
const wholeSteps = (steps: number): number => Math.ceil(steps - 1e-6) + 0;

/** A simulation that another steps and draws, each at its own rate. */
export class HeldScene implements Embedded {
  readonly #simulation: Simulation;
  readonly #holding: Holding;
  readonly #glides: boolean;
  /** Its own frames at speed 1, and the views of its own stage. */
  readonly #timeline: Timeline;
  /** Its steps to one of the holder's. */
  readonly #ratio: number;
  /** Steps of the holder for which it has run. */
  #steps = 0;
  /** The holder's tick, and `#steps`, when the holder last began to move it on. */
  #before = { tick: -Infinity, steps: 0 };
  #painter: Painter | undefined;
  readonly #trails: HeldTrails | undefined;

  constructor(holding: Holding) {
    const { holder, output, assets } = holding;
    const warmupCues: Cue[] = [];
    let hear = (cue: Cue): unknown => warmupCues.push(cue);
    this.#simulation = holding.start((cue) => hear(cue));
    this.#holding = holding;
    this.#glides = viewGlides(output);
    const [{ fps, view }, input] = [output, output.input?.filter((event) => "view" in event)];
    const timing = { fps, start: 0, frames: 1, blur: null, loop: null, view, input };
    this.#timeline = new Timeline(timing, this.#simulation.settings);
    this.#ratio = this.#simulation.settings.rate / holder.settings.rate;
    hear = (cue) => holding.onCue({ ...cue, tick: holder.tick + cue.tick / this.#ratio - this.#before.steps });
    // The sounds of a warm-up ring on into frame 0. For a scene that starts later they would lie in the past.
    if (holder.state === undefined) warmupCues.forEach(hear);

    if (!trailLength(this.#simulation.settings, output)) return;
    this.#painter = new Painter(this.#simulation, output, assets);
    this.#trails = new HeldTrails(this.#painter, output, this.#timeline);
  }

  get state(): unknown {
    return this.#simulation.state;
  }

  get simulation(): Simulation {
    return this.#simulation;
  }

  [stateView](): object {
    return this.#simulation[stateView]();
  }

  step(): void {
    this.advance(1);
  }

  /** Moves on by so many of the holder's steps, which the holder is about to take. */
  advance(steps: number): void {
    const { tick } = this.#holding.holder;
    if (tick !== this.#before.tick) this.#before = { tick, steps: this.#steps };
    this.#steps += steps;
    const goal = wholeSteps(this.#steps * this.#ratio);
    this.#trails?.beforeStepTo(goal);
    this.#simulation.advanceTo(goal);
  }

  /** For a panel that will not be shown before the holder's tick `goal`: the holder's tick from which it draws. */
  aimAt(goal: number): number {
    return Math.floor((this.#trails?.aimAt(wholeSteps(goal * this.#ratio)) ?? Infinity) / this.#ratio);
  }

  draw(ctx: Context2D, { opacity = 1, blend = "normal" }: EmbeddedLook = {}): void {
    const call = currentDrawCall();
    if (!call) throw new Error("an embedded scene can only be drawn in draw");
    const { rectangle, output } = this.#holding;
    const when = this.#momentAt(call.moment);
    const moment = { ...when, view: this.#timeline.momentAt(when.time * fpsValue(output.fps)).view };
    const surface = surfaceOf(ctx);
    const matrix = surface.matrix();
    const whole = pixelBounds(rectangle, matrix);
    const [width, height] = [whole.right - whole.left, whole.bottom - whole.top];
    const isUpright = matrix.b === 0 && matrix.c === 0 && matrix.a > 0 && matrix.d > 0;
    this.#painter?.framebuffer.release();

    if (isUpright && !this.#trails) {
      // Only the part in sight is drawn, at the size that it has there, so any zoom is sharp and costs no more.
      const { bounds } = surface;
      const [left, top] = [Math.max(whole.left, bounds.left), Math.max(whole.top, bounds.top)];
      const seen = {
        width: Math.min(whole.right, bounds.right) - left,
        height: Math.min(whole.bottom, bounds.bottom) - top,
      };
      if (!(seen.width > 0 && seen.height > 0)) return;
      const size = { width, height, fit: output.fit };
      const placement = placeStage(this.#simulation.settings, size, moment.view, this.#glides);
      const pixels = this.#paint(moment, {
        ...seen,
        placement: shiftPlacement(placement, left - whole.left, top - whole.top),
      });
      if (blend === "normal" && opacity * ctx.globalAlpha === 1) {
        framebufferOf(ctx).observer?.("paste", [this.#painter?.framebuffer.record, left, top]);
      }
      copyPixels(new Target(ctx), pixels, { left, top, blend, opacity, opaque: !output.transparent });
      surface.record?.call("embedded", [rectangle, blend, opacity, this.#painter?.framebuffer.record]);
    } else {
      const pixels = this.#trails?.draw(moment) ?? this.#paint(moment);
      drawPixels(ctx, pixels, { ...rectangle, blend, opacity });
    }
    call.interpolates ||= this.#painter?.interpolates ?? false;
  }

  #paint(moment: Moment, framing?: Framing): Pixels {
    this.#painter ??= new Painter(this.#simulation, this.#holding.output, this.#holding.assets, framing);
    return this.#painter.draw(moment, framing);
  }

  /** Its own moment, at one of the holder's. */
  #momentAt(outer: Moment): Moment {
    const { holder, isPanel } = this.#holding;
    if (isPanel && this.#ratio === 1) return outer;
    const lastStride = isPanel ? 1 : this.#before.tick === holder.tick - 1 ? this.#steps - this.#before.steps : 0;
    const steps = this.#steps - lastStride * (1 - outer.alpha);
    const { tick } = this.#simulation;
    // At another rate than the holder's it may have stepped past the moment. Its step before is then the nearest.
    const alpha = Math.max(1e-6, Math.min(1, 1 - (tick - steps * this.#ratio)));
    return { frame: outer.frame, time: steps / holder.settings.rate, tick, alpha: alpha > 1 - 1e-6 ? 1 : alpha };
  }
}
