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

/** In stage units. */
export type Rectangle = readonly [x: number, y: number, width: number, height: number];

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
}

/**
 * The only place that turns an output's frames into the simulation's time. An index counts an output's frames from 0.
 * A position counts frames from the simulation's frame 0, and may lie between two.
 */
export class Timeline {
  readonly #timing: Timing;
  readonly #rate: number;

  constructor(timing: Timing, { rate }: { rate: number }) {
    this.#timing = timing;
    this.#rate = rate;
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

  /** What a position shows. `sample` moves it in time, for motion blur. */
  momentAt(position: number, sample = position): Moment {
    const { fps } = this.#timing;
    const steps = (sample * this.#rate * fps[1]) / fps[0];
    const nearest = Math.round(steps);
    // Rounding must not turn a whole number of steps into one more.
    const onStep = Math.abs(steps - nearest) < 1e-6;
    const tick = onStep ? nearest : Math.ceil(steps);
    return { frame: Math.round(position), time: frameTime(sample, fps), tick, alpha: onStep ? 1 : 1 - (tick - steps) };
  }

  /** The moments that a frame averages, earliest first. The shutter closes at the frame's own time. */
  exposure(position: number): Moment[] {
    const { samples, shutter } = this.#timing.blur ?? { samples: 1, shutter: 0 };
    const sampleAt = (back: number) => Math.max(0, position - (back / samples) * (shutter / 360));
    return Array.from({ length: samples }, (_, i) => this.momentAt(position, sampleAt(samples - 1 - i)));
  }

  /** Seconds into the output at which a step is taken; negative for one before its start. */
  secondsOf(tick: number): number {
    const { start, fps } = this.#timing;
    return (tick / this.#rate - frameTime(start, fps)) / this.spacing;
  }

  /** Steps from frame 0 to the output's end. */
  get steps(): number {
    return this.momentAt(this.#timing.start + this.#timing.frames).tick;
  }
}

/** The moment of a frame, where nothing but the rates decides it. */
export const momentOf = (frame: number, fps: Fps, rate: number): Moment =>
  new Timeline({ fps, start: 0, frames: 1, blur: null, loop: null }, { rate }).momentAt(frame);
