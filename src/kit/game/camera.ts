import type { Context2D } from "../../sim/scene.js";
import { stateView } from "../../sim/state/view.js";
import { Body, type Bounds } from "../motion/body.js";
import { clamp } from "../motion/numbers.js";
import { type Vec, vec } from "../motion/vec.js";

export interface CameraOptions {
  /** Stage units to a unit of the world. Default 1. */
  zoom?: number;
  /** The part of the gap to its target that it closes in a step. Default 0.1. */
  ease?: number;
  /** How many steps ahead of a moving target it aims. Default 0. */
  lead?: number;
  /** The world. The view stays inside it. */
  bounds?: Bounds;
}

/** What a camera follows: a point, or a body. */
export type CameraTarget = Vec & { readonly velocity?: Vec };

/** A view that scrolls over a world larger than the stage. It starts with the world's origin at the top left. */
export class Camera {
  /** Stage units to a unit of the world. */
  zoom: number;
  readonly #centre: Body;
  readonly #stage: Bounds;
  readonly #options: CameraOptions;

  /** `stage` is the size of the stage; a scene's context will do. */
  constructor({ width, height }: Bounds, options: CameraOptions = {}) {
    this.zoom = options.zoom ?? 1;
    this.#stage = { width, height };
    this.#options = options;
    this.#centre = new Body({ x: width / 2 / this.zoom, y: height / 2 / this.zoom });
  }

  /** Takes one step towards `target`. Call it in every step, after the target has moved. */
  follow(target: CameraTarget): this {
    const { ease = 0.1, lead = 0 } = this.#options;
    const aim = target.velocity ? vec.add(target, vec.scale(target.velocity, lead)) : target;
    this.#centre.easeTo(this.#confine(aim), ease);
    return this;
  }

  /** Cuts to `point`, with no scrolling on the way. */
  place(point: Vec): this {
    this.#centre.place(this.#confine(point));
    return this;
  }

  /** The part of the world that is on the stage. */
  view(alpha = 1): Required<Bounds> {
    const { x, y } = this.#centre.at(alpha);
    const [width, height] = [this.#stage.width / this.zoom, this.#stage.height / this.zoom];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** Whether anything within `radius` of `point` may be on the stage, to skip drawing what is not. */
  sees(point: Vec, radius = 0): boolean {
    const { x, y, vx, vy } = this.#centre;
    // A frame may show any place of the last step's way.
    const reach = (side: number, moved: number) => side / 2 / this.zoom + Math.abs(moved) + radius;
    return (
      Math.abs(point.x - x) <= reach(this.#stage.width, vx) && Math.abs(point.y - y) <= reach(this.#stage.height, vy)
    );
  }

  /** Calls `drawWorld` with `ctx` in the world's units, and then restores it. */
  show(ctx: Context2D, alpha: number, drawWorld: () => void): void {
    const { x, y } = this.view(alpha);
    ctx.save();
    ctx.scale(this.zoom, this.zoom);
    ctx.translate(-x, -y);
    drawWorld();
    ctx.restore();
  }

  [stateView]() {
    return { x: this.#centre.x, y: this.#centre.y, zoom: this.zoom };
  }

  #confine(centre: Vec): Vec {
    const { bounds } = this.#options;
    if (!bounds) return centre;
    const within = (value: number, start: number, room: number, side: number) => {
      const half = Math.min(room, side / this.zoom) / 2;
      return clamp(value, start + half, start + room - half);
    };
    return {
      x: within(centre.x, bounds.x ?? 0, bounds.width, this.#stage.width),
      y: within(centre.y, bounds.y ?? 0, bounds.height, this.#stage.height),
    };
  }
}
