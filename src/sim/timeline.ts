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
}

/** The moment of `frame`. `position` moves it in time, in frames, for a motion blur sample or a stretched loop. */
export function momentOf(frame: number, fps: Fps, rate: number, position = frame): Moment {
  const steps = (position * rate * fps[1]) / fps[0];
  const nearest = Math.round(steps);
  // Rounding must not turn a whole number of steps into one more.
  const onStep = Math.abs(steps - nearest) < 1e-6;
  const tick = onStep ? nearest : Math.ceil(steps);
  return { frame, time: frameTime(position, fps), tick, alpha: onStep ? 1 : 1 - (tick - steps) };
}
