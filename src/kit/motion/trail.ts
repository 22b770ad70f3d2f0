import { stateView } from "../../sim/state/view.js";
import { type Vec, vec } from "./vec.js";

/** Where something has been in its last steps. */
export class Trail {
  /** The most steps that it spans. */
  readonly steps: number;
  /** One place a step, oldest first. */
  readonly points: Vec[] = [];

  constructor(steps: number) {
    this.steps = steps;
  }

  /** Records this step's place, and forgets the oldest once it is full. */
  add({ x, y }: Vec): void {
    if (this.points.push({ x, y }) > this.steps + 1) this.points.shift();
  }

  /** Forgets every place, as after a wrap or a respawn. */
  clear(): void {
    this.points.length = 0;
  }

  /** The points to draw, oldest first. The last is where the body is drawn at this `alpha`. */
  at(alpha: number): Vec[] {
    const points = [...this.points];
    const last = points.length - 1;
    if (last > 0) points[last] = vec.lerp(points[last - 1], points[last], alpha);
    return points;
  }

  [stateView](): Vec[] {
    return this.points;
  }
}
