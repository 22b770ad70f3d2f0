import { stateView } from "../../sim/state/view.js";
import { clamp, lerp, lerpAngle, wrap } from "./numbers.js";
import { type Vec, vec } from "./vec.js";

/** A place and a heading in radians. */
export interface Pose extends Vec {
  readonly angle: number;
}

/** A rectangle, with its top left corner at the origin unless given. A scene's context is one: the stage. */
export interface Bounds {
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
}

/** What a body starts with. Whatever is left out is 0. */
export type BodyOptions = Partial<Pick<Body, "x" | "y" | "vx" | "vy" | "angle" | "spin" | "radius">>;

/**
 * Something that moves, in stage units and steps. Each step, apply forces, then call one of `move`, `moveTo`,
 * `easeTo`, `pursue` and `hold`, then settle collisions. Draw it where `at(alpha)` says.
 */
export class Body implements Pose {
  x: number;
  y: number;
  /** Stage units a step. */
  vx: number;
  vy: number;
  /** The heading: radians clockwise from the x axis. Change it through `spin`, or after the step's move. */
  angle: number;
  /** Radians that each move adds to `angle`. */
  spin: number;
  /** How far from its centre it touches edges and walls. */
  radius: number;
  /** Its pose before the last move. */
  previous: Pose;

  constructor({ x = 0, y = 0, vx = 0, vy = 0, angle = 0, spin = 0, radius = 0 }: BodyOptions = {}) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    this.angle = angle;
    this.spin = spin;
    this.radius = radius;
    this.previous = { x, y, angle };
  }

  /** `vx` and `vy` as a vector. */
  get velocity(): Vec {
    return { x: this.vx, y: this.vy };
  }

  set velocity({ x, y }: Vec) {
    this.vx = x;
    this.vy = y;
  }

  /** Stage units a step. */
  get speed(): number {
    return vec.length(this.velocity);
  }

  /** The pose to draw: between the last two steps, and never across a wrap or a `place`. */
  at(alpha: number): Pose {
    const { x, y, angle } = this.previous;
    return { x: lerp(x, this.x, alpha), y: lerp(y, this.y, alpha), angle: lerpAngle(angle, this.angle, alpha) };
  }

  /** Adds to the velocity. Gravity is `accelerate(0, g)`. */
  accelerate(x: number, y: number): this {
    this.vx += x;
    this.vy += y;
    return this;
  }

  /** Accelerates along the heading that the coming move gives it, which is `angle + spin`. */
  thrust(amount: number): this {
    const { x, y } = vec.polar(this.angle + this.spin, amount);
    return this.accelerate(x, y);
  }

  /** Multiplies the velocity: 1 keeps it, and 0.98 is light friction. */
  damp(friction: number): this {
    this.vx *= friction;
    this.vy *= friction;
    return this;
  }

  /** Accelerates towards `anchor` by `stiffness` times the stretch of a spring whose length at rest is `length`. */
  springTo(anchor: Vec, stiffness: number, length = 0): this {
    const gap = vec.sub(anchor, this);
    const stretch = length ? vec.sub(gap, vec.scale(vec.unit(gap), length)) : gap;
    return this.accelerate(stretch.x * stiffness, stretch.y * stiffness);
  }

  /** Takes one step at its velocity and spin. */
  move(): this {
    return this.#stepTo(this.x + this.vx, this.y + this.vy);
  }

  /** Takes one step to `point`. That displacement becomes its velocity. */
  moveTo(point: Vec): this {
    this.velocity = vec.sub(point, this);
    return this.#stepTo(point.x, point.y);
  }

  /** Takes one step that closes `fraction` of the gap to `target`. */
  easeTo(target: Vec, fraction: number): this {
    return this.moveTo(vec.lerp(this, target, fraction));
  }

  /** Takes one step of length `speed` towards `target`. Within that distance it stands, so it never jitters. */
  pursue(target: Vec, speed: number): this {
    return this.moveTo(vec.distance(this, target) > speed ? vec.approach(this, target, speed) : this);
  }

  /** Spends a step where it is, keeping its velocity. A body that just skips its move is drawn trembling. */
  hold(): this {
    this.previous = { x: this.x, y: this.y, angle: this.angle };
    return this;
  }

  /** Jumps to `point`, with nothing drawn on the way: a respawn. */
  place(point: Vec, angle = this.angle): this {
    this.x = point.x;
    this.y = point.y;
    this.angle = angle;
    return this.hold();
  }

  /** Turns to point at `target`. Exactly on it, the heading stays. */
  face(target: Vec): this {
    if (target.x !== this.x || target.y !== this.y) this.angle = vec.angle(vec.sub(target, this));
    return this;
  }

  /** Once its centre is `margin` past an edge, brings it in at the opposite one. Returns whether it did. */
  wrap({ x: left = 0, y: top = 0, width, height }: Bounds, margin = this.radius): boolean {
    const x = wrap(this.x, left - margin, left + width + margin);
    const y = wrap(this.y, top - margin, top + height + margin);
    if (x === this.x && y === this.y) return false;
    const { previous } = this;
    this.previous = { x: previous.x + (x - this.x), y: previous.y + (y - this.y), angle: previous.angle };
    this.x = x;
    this.y = y;
    return true;
  }

  /**
   * Keeps it inside `bounds`, multiplying its velocity into an edge by `bounce`. Returns whether it touched one.
   * Under gravity it comes to rest even at -1; `Discs`, of "motionsim/figures", keep their energy.
   */
  bounce({ x: left = 0, y: top = 0, width, height }: Bounds, bounce = -1): boolean {
    const x = clamp(this.x, left + this.radius, left + width - this.radius);
    const y = clamp(this.y, top + this.radius, top + height - this.radius);
    if (x === this.x && y === this.y) return false;
    // A body that is outside but already on its way in must not be sent out again.
    if ((this.x - x) * this.vx > 0) this.vx *= bounce;
    if ((this.y - y) * this.vy > 0) this.vy *= bounce;
    this.x = x;
    this.y = y;
    return true;
  }

  /** Includes the fields that a subclass adds. */
  [stateView](): Omit<this, "previous" | "velocity" | "speed" | typeof stateView> {
    const { previous: _, ...view } = this;
    return view as this;
  }

  #stepTo(x: number, y: number): this {
    this.hold();
    this.x = x;
    this.y = y;
    this.angle += this.spin;
    return this;
  }
}
