import { portable } from "../../sim/math.js";
import { stateView } from "../../sim/state/view.js";

type Vec = { x: number; y: number };

const ORIGIN: Vec = { x: 0, y: 0 };

/** A clockwise turn by a fixed angle, with its sine and cosine computed once. */
export class Rotation {
  /** Radians. */
  readonly angle: number;
  readonly cos: number;
  readonly sin: number;

  constructor(angle: number) {
    this.angle = angle;
    this.cos = portable.cos(angle);
    this.sin = portable.sin(angle);
  }

  /** The point turned clockwise about `pivot`. */
  turn(point: Vec, pivot = ORIGIN): Vec {
    return turned(point, pivot, this.cos, this.sin);
  }

  /** Undoes `turn`. It gives a point's coordinates along axes that are turned by the angle. */
  turnBack(point: Vec, pivot = ORIGIN): Vec {
    return turned(point, pivot, this.cos, -this.sin);
  }

  [stateView](): { angle: number } {
    return { angle: this.angle };
  }
}

function turned(point: Vec, pivot: Vec, cos: number, sin: number): Vec {
  const x = point.x - pivot.x;
  const y = point.y - pivot.y;
  return { x: pivot.x + (x * cos - y * sin), y: pivot.y + (y * cos + x * sin) };
}
