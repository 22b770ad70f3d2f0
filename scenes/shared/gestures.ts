import { type InputEvent, type Vec, vec } from "motionsim";
import { figure } from "./figure.js";

type Pair = readonly [x: number, y: number];

const toVec = ([x, y]: Pair): Vec => ({ x, y });

/** Writes an input script in which the pointer moves as a hand does: along curves, and without jerks. */
export class Gestures {
  readonly events: InputEvent[];
  #steps = 0;
  #place: Vec;
  #velocity: Vec = { x: 0, y: 0 };

  constructor(start: Pair) {
    this.#place = toVec(start);
    this.events = [{ at: 0, pointer: start }];
  }

  /** The script's length so far. */
  get seconds(): number {
    return this.#steps / figure.rate;
  }

  /** Glides to `end` in so many steps, and arrives at `velocity`, in stage units a step. */
  glide(steps: number, end: Pair, velocity: Pair = [0, 0]): this {
    // The cubic Bézier curve that has these places and velocities at its ends.
    const controls = [
      this.#place,
      vec.add(this.#place, vec.scale(this.#velocity, steps / 3)),
      vec.sub(toVec(end), vec.scale(toVec(velocity), steps / 3)),
      toVec(end),
    ];
    for (let step = 1; step <= steps; step++) {
      let points = controls;
      while (points.length > 1) points = points.slice(1).map((point, i) => vec.lerp(points[i], point, step / steps));
      this.events.push({ at: this.seconds, pointer: [points[0].x, points[0].y] });
      this.#steps++;
    }
    this.#place = toVec(end);
    this.#velocity = toVec(velocity);
    return this;
  }

  wait(steps: number): this {
    this.#steps += steps;
    return this;
  }

  press(): this {
    this.events.push({ at: this.seconds, button: "down" });
    return this;
  }

  release(): this {
    this.events.push({ at: this.seconds, button: "up" });
    return this;
  }
}

/** The settings of a scene that plays these gestures over and over. They must end where they began. */
export function repeating<P>(gestures: (params: P) => Gestures) {
  const seconds = (params: P) => gestures(params).seconds;
  return { input: (params: P) => gestures(params).events, inputPeriod: seconds, duration: seconds };
}
