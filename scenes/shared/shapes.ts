import { type Context2D, TAU, type Vec, vec } from "motionsim";
import { fade, withStops } from "./color.js";

type Paint = string | CanvasGradient;

/** Begins a path through the points. */
export function tracePath(ctx: Context2D, points: readonly Vec[]): void {
  ctx.beginPath();
  for (const { x, y } of points) ctx.lineTo(x, y);
}

/** Strokes a line through the points, with round ends and corners. */
export function line(ctx: Context2D, points: readonly Vec[], paint: Paint, width = 1): void {
  tracePath(ctx, points);
  ctx.lineCap = "round";
  ctx.lineJoin = "round";
  ctx.lineWidth = width;
  ctx.strokeStyle = paint;
  ctx.stroke();
}

/** Strokes a thin dashed line through the points. */
export function dashedLine(ctx: Context2D, points: readonly Vec[], paint: Paint): void {
  ctx.setLineDash([2, 5]);
  line(ctx, points, paint);
  ctx.setLineDash([]);
}

/** Fills the outline through the points. */
export function polygon(ctx: Context2D, points: readonly Vec[], paint: Paint): void {
  tracePath(ctx, points);
  ctx.fillStyle = paint;
  ctx.fill();
}

/** Fills a circle. */
export function disc(ctx: Context2D, { x, y }: Vec, radius: number, paint: Paint): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TAU);
  ctx.fillStyle = paint;
  ctx.fill();
}

/** Strokes a circle. */
export function ring(ctx: Context2D, { x, y }: Vec, radius: number, paint: Paint, width = 1): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TAU);
  ctx.lineWidth = width;
  ctx.strokeStyle = paint;
  ctx.stroke();
}

/** Fills a soft light of a `#rrggbb` colour, which falls from `opacity` to nothing at `radius`. */
export function halo(ctx: Context2D, centre: Vec, radius: number, color: string, opacity: number): void {
  const stops = [0, 0.2, 0.4, 0.6, 0.8, 1].map((at): [number, string] => [at, fade(color, opacity * (1 - at) ** 2)]);
  const gradient = ctx.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, radius);
  disc(ctx, centre, radius, withStops(gradient, ...stops));
}

/** Draws an arrow. Its head shrinks with it, so that one of no length is not there. */
export function arrow(ctx: Context2D, from: Vec, to: Vec, color: string, width = 2): void {
  const length = vec.distance(from, to);
  if (length < 1) return;
  const head = Math.min(length, 3 + 3 * width);
  const neck = vec.approach(to, from, head);
  const side = vec.scale({ x: neck.y - to.y, y: to.x - neck.x }, 0.45);
  if (length > head) line(ctx, [from, neck], color, width);
  polygon(ctx, [to, vec.add(neck, side), vec.sub(neck, side)], color);
}
