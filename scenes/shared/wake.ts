import type { Context2D, Vec } from "motionsim";
import { fade, mix } from "./color.js";
import { palette } from "./palette.js";
import { disc, line } from "./shapes.js";

/** Draws a path that fades over `steps`, with a dot for each step, so that their spacing shows the speed. */
export function drawWake(ctx: Context2D, points: readonly Vec[], steps: number, color: string): void {
  for (let i = 1; i < points.length; i++) {
    const freshness = 1 - (points.length - 1 - i) / steps;
    const tint = mix(palette.violet, color, freshness);
    line(ctx, [points[i - 1], points[i]], fade(tint, 0.4 * freshness), 1.2);
    disc(ctx, points[i - 1], 0.9 + 1.4 * freshness, fade(tint, freshness));
  }
}
