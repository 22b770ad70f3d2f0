import type { Context2D } from "../../sim/scene.js";
import { type CallRecord, surfaceOf } from "../surface.js";

/** The pixels behind a context, with the parts of its state that the pixel tools honour. */
export class Target {
  readonly data: Int32Array;
  /** Pixels from one row to the next. */
  readonly stride: number;
  /** The stage, in pixels; `right` and `bottom` are exclusive. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** The transform: x' = ax + cy + e, y' = bx + dy + f. */
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
  /** Pixels to a unit, for sizes: the geometric mean where the axes differ. */
  readonly scale: number;
  /** The context's `globalAlpha`. */
  readonly opacity: number;
  /** Present while calls are recorded. Each tool tells it what it draws. */
  readonly record: CallRecord | undefined;

  constructor(ctx: Context2D) {
    const surface = surfaceOf(ctx);
    ({ data: this.data, width: this.stride } = surface.pixels(true));
    ({ left: this.left, top: this.top, right: this.right, bottom: this.bottom } = surface.bounds);
    ({ a: this.a, b: this.b, c: this.c, d: this.d, e: this.e, f: this.f } = surface.matrix());
    this.scale = Math.sqrt(Math.abs(this.a * this.d - this.b * this.c));
    this.record = surface.record;
    this.opacity = ctx.globalAlpha;
  }
}
