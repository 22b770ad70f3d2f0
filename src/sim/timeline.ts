import type { InputEvent, Rectangle } from "./input.js";
import { lastBegun, mixLists, Ramp } from "./ramp.js";
import { SpeedMap } from "./speed.js";

export type { Rectangle };

/** Frames a second as an exact fraction, so that 30000/1001 never drifts. */
export type Fps = readonly [numerator: number, denominator: number];

export const fpsValue = ([numerator, denominator]: Fps): number => numerator / denominator;

/** Seconds at which a frame is shown, or that so many frames last. */
export const frameTime = (frame: number, [numerator, denominator]: Fps): number => (frame * denominator) / numerator;

/** The fraction for a decimal rate. 23.976, 29.97 and their kin mean the NTSC rates that they abbreviate. */
export function toFps(rate: number, divisor = 1): Fps {
  const ntsc = [24, 30, 48, 60, 120].find((whole) => divisor === 1 && Math.abs(whole / 1.001 - rate) < 0.005);
  if (ntsc) return [ntsc * 1000, 1001];
  const [numerator, denominator] = [Math.round(rate * 1000), Math.round(divisor * 1000)];
  const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);
  const common = gcd(numerator, denominator);
  return [numerator / common, denominator / common];
}

/** What a frame draws: the state after `tick` steps, with weight `alpha` against the state before. */
export interface Moment {
  /** Keys `draw`'s random stream. */
  frame: number;
  time: number;
  tick: number;
  alpha: number;
  /** The part of the stage that is shown, if not all of it. */
  view?: Rectangle;
  caption?: string;
}

export type Loop =
  /** The frames span whole periods of the scene: each is `stride` frames on from the last, which is close to 1. */
  | { kind: "period"; stride: number }
  /** The first `overlap` frames fade in from those that would follow the last. */
  | { kind: "fade"; overlap: number }
  | { kind: "pingpong" };

/** What decides when each frame of an output is. */
export interface Timing {
  fps: Fps;
  start: number;
  frames: number;
  /** `shutter` is in degrees, of 360 to a frame. */
  blur: { samples: number; shutter: number } | null;
  loop: Loop | null;
  input?: readonly InputEvent[] | null;
  /** Simulated seconds in a second of output, until the script says otherwise. */
  speed?: number;
  /** Frames after `frames` that go on showing the last. */
  hold?: number;
  view?: Rectangle;
  caption?: string;
}

/** Gives one value to a position that is reached by different sums. */
export const snap = (position: number): number => Math.round(position * 65_536) / 65_536;

/**
 * The only place that turns an output's frames into the simulation's time, view and caption. It counts in three ways:
 * an index is a frame of the output, from 0; a position is that with the start and the loop applied, and may be a
 * fraction; a scene frame is a position with the speed applied, and so the simulation's time in frames.
 */
export class Timeline {
  readonly #timing: Timing;
  readonly #rate: number;
  readonly #speed: SpeedMap;
  readonly #view: Ramp<Rectangle> | undefined;
  readonly #captions: { at: number; caption: string; for?: number }[];

  constructor(timing: Timing, { rate, width = 0, height = 0 }: { rate: number; width?: number; height?: number }) {
    const events = timing.input ?? [];
    this.#timing = timing;
    this.#rate = rate;
    this.#speed = new SpeedMap(timing.speed ?? 1, events);
    const stage: Rectangle = [0, 0, width, height];
    const views = events.flatMap((event) =>
      "view" in event ? [{ ...event, to: event.view === "stage" ? stage : event.view }] : [],
    );
    this.#view = timing.view || views.length ? new Ramp(timing.view ?? stage, views, mixLists) : undefined;
    this.#captions = events.filter((event) => "caption" in event);
  }

  /** The position that an output's frame shows. */
  position(index: number): number {
    const { start, frames, loop } = this.#timing;
    if (loop?.kind !== "pingpong") return start + index * this.spacing;
    return start + (index <= frames >> 1 ? (index * ((frames + 1) >> 1)) / (frames >> 1) || 0 : frames - index);
  }

  /** How far apart the positions of neighbouring frames are, going forward. */
  get spacing(): number {
    const { frames, loop } = this.#timing;
    // With an odd count the way out is one step shorter than the way back, and is stretched so that no frame doubles.
    if (loop?.kind === "pingpong") return ((frames + 1) >> 1) / (frames >> 1 || 1);
    return loop?.kind === "period" ? loop.stride : 1;
  }

  /** The scene frame that a position shows. */
  sceneFrame(position: number): number {
    const { fps, speed = 1 } = this.#timing;
    return snap(
      this.#speed.varies ? this.#speed.toSimulation(frameTime(position, fps)) * fpsValue(fps) : position * speed,
    );
  }

  momentAt(position: number): Moment {
    const frame = this.sceneFrame(position);
    return this.#moment(frame, frame);
  }

  /**
   * The moments that a scene frame averages, earliest first. The shutter closes at the frame's own time, and never
   * opens before `earliest`.
   */
  exposure(frame: number, earliest = -Infinity): Moment[] {
    const { samples, shutter } = this.#timing.blur ?? { samples: 1, shutter: 0 };
    const span = Math.min(this.#speed.at(frameTime(frame, this.#timing.fps)), frame - earliest);
    const sampleAt = (back: number) => Math.max(0, frame - (back / samples) * (shutter / 360) * span);
    return Array.from({ length: samples }, (_, i) => this.#moment(frame, sampleAt(samples - 1 - i)));
  }

  /**
   * The newest of the scene frames, `spacing` apart, that a position's trails are made of. They are the same frames at
   * any speed, so that slow motion and a time-lapse show the trails that the scene has.
   */
  newestInTrail(position: number, spacing: number): number {
    const isRetimed = this.#speed.varies || (this.#timing.speed ?? 1) !== 1;
    return isRetimed ? Math.floor(snap(this.sceneFrame(position) / spacing)) * spacing : position;
  }

  /** Seconds into the output at which a step is taken; negative for one before its start. */
  secondsOf(tick: number): number {
    const { start, fps } = this.#timing;
    return (this.#speed.toOutput(tick / this.#rate) - frameTime(start, fps)) / this.spacing;
  }

  /** Steps from frame 0 to the output's end. */
  get steps(): number {
    return this.momentAt(this.#timing.start + this.#timing.frames).tick;
  }

  /** `sample` is the scene frame itself, or a little before it for motion blur. */
  #moment(frame: number, sample: number): Moment {
    const { fps } = this.#timing;
    const time = frameTime(sample, fps);
    const steps = (sample * this.#rate * fps[1]) / fps[0];
    const nearest = Math.round(steps);
    // Rounding must not turn a whole number of steps into one more.
    const onStep = Math.abs(steps - nearest) < 1e-6;
    const tick = onStep ? nearest : Math.ceil(steps);
    const latest = lastBegun(this.#captions, time);
    const isShown = latest && time < latest.at + (latest.for ?? Infinity) - 1e-9;
    const caption = (isShown ? latest.caption : this.#timing.caption) || undefined;
    return {
      frame: Math.round(frame),
      time,
      tick,
      alpha: onStep ? 1 : 1 - (tick - steps),
      view: this.#view?.at(time),
      caption,
    };
  }
}
