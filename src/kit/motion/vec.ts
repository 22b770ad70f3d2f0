import { portable } from "../../sim/math.js";
import { lerp } from "./numbers.js";
import { Rotation } from "./rotation.js";

/** A point or a direction. Anything with `x` and `y` is one, such as a `Body` or the pointer. */
export interface Vec {
  readonly x: number;
  readonly y: number;
}

/** Arithmetic on vectors. No function changes its arguments. Angles are radians, clockwise from the x axis. */
export const vec = {
  /** a + b. */
  add: (a: Vec, b: Vec): Vec => ({ x: a.x + b.x, y: a.y + b.y }),
  /** a - b: the way from b to a. */
  sub: (a: Vec, b: Vec): Vec => ({ x: a.x - b.x, y: a.y - b.y }),
  /** v times a number. */
  scale: (v: Vec, factor: number): Vec => ({ x: v.x * factor, y: v.y * factor }),
  /** The dot product. */
  dot: (a: Vec, b: Vec): number => a.x * b.x + a.y * b.y,
  /** Positive where b points clockwise of a. */
  cross: (a: Vec, b: Vec): number => a.x * b.y - a.y * b.x,
  /** The length of v. */
  length: (v: Vec): number => portable.hypot(v.x, v.y),
  /** The distance between two points. */
  distance: (a: Vec, b: Vec): number => portable.hypot(a.x - b.x, a.y - b.y),
  /** The direction of v, from -π to π. */
  angle: (v: Vec): number => portable.atan2(v.y, v.x),
  /** The vector with this direction and length. */
  polar: (angle: number, length = 1): Vec => ({ x: portable.cos(angle) * length, y: portable.sin(angle) * length }),
  /** v at length 1. The zero vector stays zero. */
  unit(v: Vec): Vec {
    const length = vec.length(v) || 1;
    return { x: v.x / length, y: v.y / length };
  },
  /** v, shortened to `max` if it is longer. */
  limit(v: Vec, max: number): Vec {
    const length = vec.length(v);
    return vec.scale(v, length > max ? max / length : 1);
  },
  /** The point at `weight` of the way from a to b. */
  lerp: (a: Vec, b: Vec, weight: number): Vec => ({ x: lerp(a.x, b.x, weight), y: lerp(a.y, b.y, weight) }),
  /** The point `distance` along the way from `from` to `to`, or exactly `to` where that is nearer. */
  approach(from: Vec, to: Vec, distance: number): Vec {
    const gap = vec.sub(to, from);
    return vec.length(gap) <= distance ? { x: to.x, y: to.y } : vec.add(from, vec.limit(gap, distance));
  },
  /** v turned clockwise about `pivot`, by default the origin. To turn many by one angle, use a `Rotation`. */
  rotate: (v: Vec, angle: number, pivot?: Vec): Vec => new Rotation(angle).turn(v, pivot),
} as const;
