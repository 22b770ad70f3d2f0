import type { Context2D, Pose } from "motionsim";
import { fade, mix, withStops } from "./color.js";
import { drawAt } from "./figure.js";
import { palette } from "./palette.js";
import { halo, polygon } from "./shapes.js";

const outline = (side: number, ...points: [x: number, y: number][]) => points.map(([x, y]) => ({ x, y: y * side }));

/** Draws a dart of a ship, 30 units long at `size` 1. `flame` is the length of its exhaust. */
export function drawShip(ctx: Context2D, pose: Pose, color: string, flame: number, size = 1): void {
  drawAt(ctx, pose, () => {
    ctx.scale(size, size);
    halo(ctx, { x: -2, y: 0 }, 32, color, 0.35);
    if (flame > 0.5) {
      const fire = withStops(
        ctx.createLinearGradient(-8, 0, -8 - flame, 0),
        [0, palette.paper],
        [0.3, palette.amber],
        [1, fade(palette.coral, 0)],
      );
      polygon(
        ctx,
        outline(1, [-7, 2.4], [-8 - flame / 4, 3.4], [-8 - flame, 0], [-8 - flame / 4, -3.4], [-7, -2.4]),
        fire,
      );
    }
    for (const [side, shade] of [
      [-1, 0],
      [1, 0.3],
    ]) {
      polygon(ctx, outline(side, [9, 0], [-8, 12], [-13, 12.5], [-7, 0]), mix(color, palette.night, shade));
    }
    polygon(ctx, outline(1, [17, 0], [2, -4.2], [-9, -3], [-9, 3], [2, 4.2]), palette.paper);
    polygon(ctx, outline(1, [17, 0], [-9, 0], [-9, 3], [2, 4.2]), mix(palette.paper, palette.muted, 0.55));
    polygon(ctx, outline(1, [10, 0], [3, -1.9], [0, 0], [3, 1.9]), palette.panel);
  });
}
