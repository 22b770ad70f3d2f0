import { Trails } from "../../raster/trails.js";
import type { Pixels } from "../../sim/scene.js";
import { fpsValue, type Moment, type Timeline } from "../../sim/timeline.js";
import type { Painter } from "../painter.js";
import type { DirectedView } from "./framing.js";

/** Frames by which two sums for one time may differ. */
const ROUNDING = 1e-4;

/** Frames over which a scene's drawing fades; 0 without trails. */
export const trailLength = ({ trails }: { trails: number }, { fps }: DirectedView): number =>
  Math.round(trails * fpsValue(fps));

/**
 * The trails of a scene inside another, made of the frames that it would have alone. The holder never goes back for
 * earlier frames, so they are drawn as the scene steps past them.
 */
export class HeldTrails {
  readonly #painter: Painter;
  readonly #timeline: Timeline;
  readonly #fps: number;
  readonly #trails: Trails;
  /** The first frame that has been neither drawn nor passed over. */
  #next = 0;
  #newest: Pixels | undefined;

  /** `timeline` is at speed 1, because trails are made of the same frames at any speed. */
  constructor(painter: Painter, output: DirectedView, timeline: Timeline) {
    const { settings } = painter.simulation;
    this.#painter = painter;
    this.#timeline = timeline;
    this.#fps = fpsValue(output.fps);
    this.#trails = new Trails(output.width, output.height, trailLength(settings, output));
    painter.framebuffer.background = 0;
  }

  /** Call this before the simulation steps to `tick`. */
  beforeStepTo(tick: number): void {
    this.#addWhile((frame) => this.#timeline.momentAt(frame).tick < tick);
  }

  /** Passes over the frames that will have faded by `tick`, before which none is shown. Returns the tick of the next. */
  aimAt(tick: number): number {
    this.#skipTo(this.#firstNotDue((frame) => this.#timeline.momentAt(frame).tick < tick));
    return this.#timeline.momentAt(this.#next).tick;
  }

  /** The picture at a moment of the present step. */
  draw(moment: Moment): Pixels {
    const now = moment.time * this.#fps;
    this.#addWhile((frame) => frame < now + ROUNDING && this.#timeline.momentAt(frame).tick <= moment.tick);
    const fraction = now - (this.#next - 1);
    if (fraction < ROUNDING) return this.#newest as Pixels;
    return this.#trails.showBetween(this.#painter.draw(moment), this.#painter.background, Math.min(1, fraction));
  }

  #firstNotDue(isDue: (frame: number) => boolean): number {
    let frame = this.#next;
    while (isDue(frame)) frame++;
    return frame;
  }

  /** Frames that will have faded by the frame before `end` need not be drawn. */
  #skipTo(end: number): void {
    const from = end - this.#trails.length - 1;
    if (from <= this.#next) return;
    this.#trails.reset();
    this.#next = from;
  }

  #addWhile(isDue: (frame: number) => boolean): void {
    const end = this.#firstNotDue(isDue);
    this.#skipTo(end);
    for (let frame = this.#next; frame < end; frame++) {
      this.#painter.framebuffer.release();
      this.#newest = this.#trails.add(this.#painter.draw(this.#timeline.momentAt(frame)), this.#painter.background);
    }
    this.#next = end;
  }
}
