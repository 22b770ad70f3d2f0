import type { Context2D, Vec } from "motionsim";
import { mix, withStops } from "./color.js";
import { disc, halo } from "./shapes.js";

/** Draws a glowing ball, lit from the top left. */
export function drawBall(ctx: Context2D, { x, y }: Vec, radius: number, color: string): void {
  halo(ctx, { x, y }, radius * 2.6, color, 0.5);
  const shading = withStops(
    ctx.createRadialGradient(
      x - 0.35 * radius,
      y - 0.45 * radius,
      0,
      x - 0.15 * radius,
      y - 0.2 * radius,
      1.3 * radius,
    ),
    [0, mix(color, "#ffffff", 0.75)],
    [0.35, mix(color, "#ffffff", 0.12)],
    [0.65, color],
    [1, mix(color, "#3a1d5c", 0.5)],
  );
  disc(ctx, { x, y }, radius, shading);
}
