import type { Context2D, Pixels } from "../sim/scene.js";

/** Takes note of drawing calls, for hashes of a drawing that do not depend on its scale. */
export interface CallRecord {
  /** The arguments are in the context's units: numbers, text, lists, typed arrays, bitmaps and pictures. */
  call(name: string, args: ArrayLike<unknown>): void;
}

/** Direct access to the pixels behind a context, for work that would be slow as many canvas calls. */
export interface Surface {
  /** The pixels that the stage covers; the rest are the bars of a letterbox. `right` and `bottom` are exclusive. */
  readonly bounds: { readonly left: number; readonly top: number; readonly right: number; readonly bottom: number };
  /** The context's current transform, from its units to pixels: x' = ax + cy + e, y' = bx + dy + f. */
  matrix(): { a: number; b: number; c: number; d: number; e: number; f: number };
  /**
   * All that has been drawn so far, to read and change in place until the next canvas call that paints.
   * Going from canvas calls to this costs a copy of the frame, and going back costs two, so group each kind.
   * Pass `recorded` if you tell `record` what you draw.
   */
  pixels(recorded?: boolean): Pixels;
  /** Whether the drawing is for an SVG or PDF file, in which canvas calls stay shapes. */
  readonly keepsShapes?: boolean;
  /** Present while the drawing's calls are being recorded. */
  readonly record?: CallRecord | undefined;
}

const surfaceKey = Symbol.for("motionsim.surface");

export function attachSurface(ctx: object, surface: Surface): void {
  Object.defineProperty(ctx, surfaceKey, { value: surface });
}

/** The surface behind a context that motionsim gave to a scene. */
export function surfaceOf(ctx: Context2D): Surface {
  const surface = (ctx as { [surfaceKey]?: Surface })[surfaceKey];
  if (!surface) throw new TypeError("expected the ctx that draw, backdrop or paint was given");
  return surface;
}
