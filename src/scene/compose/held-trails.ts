import { over } from "../../base/blend.js";
import { createPixels } from "../../raster/pixels.js";
import { Trails } from "../../raster/trails.js";
import type { Pixels } from "../../sim/scene.js";
import type { Moment } from "../../sim/timeline.js";
import type { Painter } from "../painter.js";
import type { Size } from "./framing.js";

/** Seconds by which two sums for one time may differ. */
const ROUNDING = 1e-7;

/** The frames that a scene would have if it were rendered alone. */
export interface Frames {
  momentAt(frame: number): Moment;
  /** Frames over which a drawing fades. */
  trailLength: number;
}

/**
 * The trails of a scene inside another. The holder never goes back for earlier frames, so they are drawn as the
 * scene steps past them.
 */
export class HeldTrails {
  readonly #painter: Painter;
  readonly #frames: Frames;
  readonly #trails: Trails;
  /** The first frame that has been neither drawn nor passed over. */
  #next = 0;
  #last: { time: number; pixels: Pixels } | undefined;
  #between: Pixels | undefined;

  constructor(painter: Painter, { width, height }: Size, frames: Frames) {
    this.#painter = painter;
    this.#frames = frames;
    this.#trails = new Trails(width, height, frames.trailLength, painter.background);
    painter.framebuffer.background = 0;
  }

  /** Call this before the simulation steps to `tick`. */
  beforeStepTo(tick: number): void {
    this.#addWhile((moment) => moment.tick < tick);
  }

  /** The picture at a moment of the present step, with no frame after `lastFrame` in its trails. */
  draw(moment: Moment, lastFrame: number): Pixels {
    this.#addWhile(
      ({ time, tick }, frame) => time < moment.time + ROUNDING && tick <= moment.tick && frame <= lastFrame,
    );
    const { time, pixels } = this.#last as { time: number; pixels: Pixels };
    if (time > moment.time - ROUNDING) return pixels;
    // A moment between two frames, as in motion blur, leaves no trail of its own.
    this.#between ??= createPixels(pixels.width, pixels.height);
    const [{ data }, drawn] = [this.#between, this.#painter.draw(moment).data];
    for (let i = 0; i < data.length; i++) data[i] = over(drawn[i], pixels.data[i]);
    return this.#between;
  }

  #addWhile(isDue: (moment: Moment, frame: number) => boolean): void {
    const { momentAt, trailLength } = this.#frames;
    let end = this.#next;
    while (isDue(momentAt(end), end)) end++;
    // Frames that will have faded by then need not be drawn.
    const from = Math.max(this.#next, end - trailLength - 1);
    if (from > this.#next) this.#trails.reset();
    for (let frame = from; frame < end; frame++) {
      const moment = momentAt(frame);
      this.#painter.framebuffer.release();
      const drawing = this.#painter.draw(moment);
      this.#last = { time: moment.time, pixels: this.#trails.add(drawing, this.#painter.background) };
    }
    this.#next = end;
  }
}
