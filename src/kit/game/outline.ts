import { stateView } from "../../sim/state/view.js";
import type { Pose } from "../motion/body.js";
import { clamp, wrap } from "../motion/numbers.js";
import { type Vec, vec } from "../motion/vec.js";

/** A closed polygon, concave or not: the shape of a rock, or the middle line of a road. */
export class Outline {
  readonly points: readonly Vec[];
  /** The distance of its farthest point from the origin. */
  readonly radius: number;
  /** The way once round it. */
  readonly length: number;
  /** The way from the first point to each point, and back to the first. */
  readonly #ways = [0];

  constructor(points: readonly Vec[]) {
    if (points.length < 3) throw new RangeError(`an outline needs at least 3 points, not ${points.length}`);
    this.points = points.map(({ x, y }) => ({ x, y }));
    this.radius = points.reduce((farthest, point) => Math.max(farthest, vec.length(point)), 0);
    for (const [i, point] of points.entries()) this.#ways.push(this.#ways[i] + vec.distance(point, this.#after(i)));
    this.length = this.#ways[points.length];
  }

  /** Whether `point` is inside, with the outline scaled about its origin and then put at `pose`. */
  contains(point: Vec, pose: Pose = { x: 0, y: 0, angle: 0 }, scale = 1): boolean {
    if (vec.distance(point, pose) > this.radius * scale) return false;
    const { x, y } = vec.scale(vec.rotate(vec.sub(point, pose), -pose.angle), 1 / scale);
    // The even-odd rule: count the edges that a ray to the right crosses.
    let inside = false;
    for (const [i, from] of this.points.entries()) {
      const to = this.#after(i);
      if (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y)) inside = !inside;
    }
    return inside;
  }

  /** How far `point` is from the nearest edge, and the way from the first point to that place, along the edges. */
  nearest({ x, y }: Vec): { distance: number; along: number } {
    let [least, along] = [Infinity, 0];
    for (let i = 0; i < this.points.length; i++) {
      const from = this.points[i];
      const to = this.#after(i);
      const edge = this.#ways[i + 1] - this.#ways[i];
      const dx = to.x - from.x;
      const dy = to.y - from.y;
      const part = edge && clamp(((x - from.x) * dx + (y - from.y) * dy) / (edge * edge), 0, 1);
      const gapX = from.x + part * dx - x;
      const gapY = from.y + part * dy - y;
      const squared = gapX * gapX + gapY * gapY;
      if (squared < least) [least, along] = [squared, this.#ways[i] + part * edge];
    }
    return { distance: Math.sqrt(least), along: wrap(along, 0, this.length) };
  }

  /** The place at a way `along` the edges, which wraps round, and `aside` to the right of them; it faces onward. */
  at(along: number, aside = 0): Pose {
    const way = wrap(along, 0, this.length);
    const index = Math.max(0, this.#ways.findIndex((end) => end > way) - 1);
    const from = this.points[index];
    const onward = vec.unit(vec.sub(this.#after(index), from));
    const ahead = way - this.#ways[index];
    return {
      x: from.x + onward.x * ahead - onward.y * aside,
      y: from.y + onward.y * ahead + onward.x * aside,
      angle: vec.angle(onward),
    };
  }

  [stateView]() {
    return { points: this.points };
  }

  #after(index: number): Vec {
    return this.points[index + 1 < this.points.length ? index + 1 : 0];
  }
}
