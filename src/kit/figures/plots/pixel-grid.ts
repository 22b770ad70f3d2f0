import { type Context2D, surfaceOf } from "motionsim";

/** The output's pixels in a context's units. Text and rules that lie on them are crisp, and quicker to draw. */
export interface PixelGrid {
  /** Pixels to a unit. */
  readonly scale: number;
  /** The nearest edge between two columns of pixels. */
  x(x: number): number;
  /** The nearest edge between two rows. */
  y(y: number): number;
}

export function pixelGridOf(ctx: Context2D): PixelGrid {
  const { a, b, c, d, e, f } = surfaceOf(ctx).matrix();
  // A context that is turned has no grid, and one that is squeezed flat has no scale.
  const isUpright = a && d && !b && !c;
  return {
    scale: Math.sqrt(Math.max(a * a + b * b, c * c + d * d)) || 1,
    x: (x) => (isUpright ? (Math.round(x * a + e) - e) / a : x),
    y: (y) => (isUpright ? (Math.round(y * d + f) - f) / d : y),
  };
}
