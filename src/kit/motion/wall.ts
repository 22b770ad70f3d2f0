import { stateView } from "../../sim/state/view.js";
import type { Body, Bounds } from "./body.js";
import { lerp } from "./numbers.js";
import { Rotation } from "./rotation.js";
import { type Vec, vec } from "./vec.js";

/** Stage units that a body may sink into a wall and still be above it, so that rounding cannot drop it through. */
const SLACK = 1e-7;

/** Bounces in one step after which a body counts as wedged. */
const MAX_BOUNCES = 16;

/** Where a wall lies. */
export interface WallOptions extends Vec {
  /** Radians clockwise from level. Default 0. */
  angle?: number;
  /** Stage units. By default it has no ends. */
  length?: number;
}

/** A straight wall, centred on `x` and `y`. It is solid from above, and lets a body through from below. */
export class Wall implements Vec {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly length: number;
  readonly #tilt: Rotation;

  constructor({ x, y, angle = 0, length = Infinity }: WallOptions) {
    this.x = x;
    this.y = y;
    this.angle = angle;
    this.length = length;
    this.#tilt = new Rotation(angle);
  }

  /** The point `along` the wall from its centre, and `below` its surface. Its ends are at ±`length / 2`. */
  pointAt(along: number, below = 0): Vec {
    return vec.add(this, this.#tilt.turn({ x: along, y: below }));
  }

  /** How far through its last move, from 0 to 1, the body met this wall from above. Infinity if it did not. */
  contact(body: Body): number {
    const [from, to] = [this.#local(body.previous), this.#local(body)];
    const surface = SLACK - body.radius;
    if (from.y > surface || to.y <= surface) return Infinity;
    const share = (surface - from.y) / (to.y - from.y);
    return Math.abs(lerp(from.x, to.x, share)) <= this.length / 2 ? share : Infinity;
  }

  /** Sets the body on the surface, and multiplies its velocity into the wall by `bounce`. */
  deflect(body: Body, bounce: number): void {
    Object.assign(body, this.pointAt(this.#local(body).x, -body.radius));
    const { x, y } = this.#tilt.turnBack(body.velocity);
    if (y > 0) body.velocity = this.#tilt.turn({ x, y: y * bounce });
  }

  [stateView](): Required<WallOptions> {
    return { x: this.x, y: this.y, angle: this.angle, length: this.length };
  }

  #local(point: Vec): Vec {
    return this.#tilt.turnBack(vec.sub(point, this));
  }
}

/**
 * Bounces a body that has just moved off the walls in its way, nearest first, and off the edges of `bounds`.
 * It tests the whole move, so no speed tunnels. Returns the walls that were hit.
 */
export function bounceOffWalls(body: Body, walls: readonly Wall[], bounce: number, bounds?: Bounds): Wall[] {
  const hit: Wall[] = [];
  // Setting the body back on one surface can push it through another, so every bounce is followed by a new search.
  for (let bounces = 0; bounces < MAX_BOUNCES; bounces++) {
    const contacts = walls.map((wall) => wall.contact(body));
    const first = Math.min(...contacts);
    if (first < Infinity) {
      const wall = walls[contacts.indexOf(first)];
      wall.deflect(body, bounce);
      if (!hit.includes(wall)) hit.push(wall);
    } else if (!bounds || !body.bounce(bounds, bounce)) {
      return hit;
    }
  }
  body.place(body.previous, body.angle);
  return hit;
}
