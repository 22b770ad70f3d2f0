import type { Context2D, Pointer } from "motionsim";
import { fade } from "./color.js";
import { palette } from "./palette.js";
import { disc, ring, tracePath } from "./shapes.js";

const ARROW = [
  { x: 0, y: 0 },
  { x: 12.5, y: 11 },
  { x: 5.4, y: 11.6 },
  { x: 0.6, y: 16.6 },
];

/** Draws the pointer as a cursor, with a ring while its button is held. At `size` 1 it is 17 units tall. */
export function drawPointer(ctx: Context2D, pointer: Pointer, size = 1): void {
  ctx.save();
  ctx.translate(pointer.x, pointer.y);
  ctx.scale(size, size);
  if (pointer.down) {
    disc(ctx, ARROW[0], 10, fade(palette.paper, 0.22));
    ring(ctx, ARROW[0], 10, fade(palette.paper, 0.8));
  }
  tracePath(ctx, ARROW);
  ctx.closePath();
  ctx.lineJoin = "round";
  ctx.lineWidth = 2.5;
  ctx.strokeStyle = palette.night;
  ctx.stroke();
  ctx.fillStyle = palette.paper;
  ctx.fill();
  ctx.restore();
}
