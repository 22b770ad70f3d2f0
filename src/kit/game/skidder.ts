import { Body } from "../motion/body.js";
import { type Vec, vec } from "../motion/vec.js";

/**
 * A body whose velocity lags behind where it points, and the more so the faster it goes: a car on loose ground.
 * `drive` and `chase` are its moves. `tire` is how loose the ground is: 0 never slides, and 1 drifts widely.
 */
export class Skidder extends Body {
  /** The speed that its wheels turn at, in stage units a step. Add to it for throttle, and divide it for drag. */
  pace = 0;

  /** How fast it is sliding sideways, in stage units a step; positive to its right. */
  get slip(): number {
    return vec.cross(vec.polar(this.angle), this.velocity);
  }

  /** Takes one step, pulling along its heading. Steer with `spin`. */
  drive(tire: number): this {
    return this.#skid(vec.polar(this.angle + this.spin), tire);
  }

  /** Takes one step, pulling towards `target`, and then faces it. Exactly on it, it keeps its heading. */
  chase(target: Vec, tire: number): this {
    if (target.x === this.x && target.y === this.y) return this.drive(tire);
    return this.#skid(vec.unit(vec.sub(target, this)), tire).face(target);
  }

  #skid(direction: Vec, tire: number): this {
    const grip = Math.min(1, 1 / Math.abs(this.pace * tire));
    this.velocity = vec.lerp(this.velocity, vec.scale(direction, this.pace), grip);
    return this.move();
  }
}
