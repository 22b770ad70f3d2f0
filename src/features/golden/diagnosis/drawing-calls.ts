import { DrawingRecord } from "../../../raster/record/record.js";
import type { Painter } from "../../../scene/painter.js";
import type { SceneSource } from "../../../scene/source.js";
import { type Fps, fpsValue, type Moment } from "../../../sim/timeline.js";

/** The drawing calls that made a frame. */
export interface DrawingCalls {
  hash: string;
  /** False where the scene read pixels back: its calls may then follow the platform's rounding. */
  isPortable: boolean;
}

/** Collects the records of a renderer's drawings. A frame with motion blur or trails is made of several. */
export class CallLog {
  readonly #fps: Fps;
  readonly #fonts: string[];
  /** By the scene's frame that they belong to, and then by their time. */
  readonly #drawings = new Map<number, Map<number, DrawingRecord>>();
  #trailFrames = 0;
  #newest = 0;

  constructor({ assets }: SceneSource, fps: Fps) {
    this.#fps = fps;
    // A call names a font, where it holds all of a picture.
    this.#fonts = assets.filter(({ kind }) => kind === "font").map(({ hash }) => hash);
  }

  readonly add = ({ framebuffer, background, simulation }: Painter, { frame, time }: Moment): void => {
    this.#trailFrames = Math.round(simulation.settings.trails * fpsValue(this.#fps));
    this.#newest = frame;
    const record = new DrawingRecord();
    // Under trails the background is added after the drawing. As a number it would lose its last bits.
    record.call("drawing", [framebuffer.record, typeof background === "number" ? String(background) : background]);
    record.complete &&= !!framebuffer.record;
    this.#drawings.set(frame, (this.#drawings.get(frame) ?? new Map()).set(time, record));
  };

  /** Of the frame that was drawn last. Undefined where something was drawn that no call shows. */
  take(): DrawingCalls | undefined {
    for (const frame of this.#drawings.keys())
      if (frame < this.#newest - this.#trailFrames) this.#drawings.delete(frame);
    const records = [...this.#drawings].sort(([a], [b]) => a - b).flatMap(([, byTime]) => [...byTime.values()]);
    // Only under trails is a drawing part of the next frame too.
    if (!this.#trailFrames) this.#drawings.clear();
    const whole = new DrawingRecord();
    whole.call("frame", [this.#trailFrames, ...this.#fonts]);
    for (const record of records) whole.add(record);
    return whole.complete && records.length ? { hash: whole.hash, isPortable: !whole.readsPixels } : undefined;
  }
}
