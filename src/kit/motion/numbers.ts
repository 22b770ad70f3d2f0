/** A whole turn, in radians. */
export const TAU = 2 * Math.PI;

/** Converts degrees to radians, which every angle in the kit is measured in. */
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Converts radians to degrees. */
export const degrees = (radians: number): number => (radians * 180) / Math.PI;

/** `value`, kept from `min` to `max`. */
export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** `from` at weight 0 and exactly `to` at weight 1. With `alpha` as the weight it interpolates between two steps. */
export const lerp = (from: number, to: number, weight: number): number => to + (from - to) * (1 - weight);

/** `value`, brought into the range from `min` up to `max` by whole multiples of that range. */
export function wrap(value: number, min: number, max: number): number {
  if (value >= min && value < max) return value;
  const span = max - min;
  return min + ((((value - min) % span) + span) % span);
}

/** The shortest turn, from -π to π, that takes the angle `from` to `to`. */
export const angleBetween = (from: number, to: number): number => wrap(to - from, -Math.PI, Math.PI);

/** Like `lerp`, for angles: it takes the short way round. */
export const lerpAngle = (from: number, to: number, weight: number): number =>
  to - angleBetween(from, to) * (1 - weight);

/** 0 up to `from`, 1 from `to` on, and an S-curve between them. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}
