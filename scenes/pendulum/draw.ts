import { type Context2D, lerp, palette, TAU, type Vec } from "motionsim";
import { colorMap, type History } from "motionsim/figures";

export const PIVOT = { x: 182, y: 208 };

/** Stage units to a metre. */
export const ARM = 66;

/** Seconds of its path that a weight leaves behind it, and the number of pieces that this fades in. */
export const TRAIL_SECONDS = 0.6;
const TRAIL_PIECES = 9;

export const spectrum = colorMap([palette.coral, palette.amber, palette.mint, palette.sky, palette.violet]);

const armFrom = ({ x, y }: Vec, angle: number): Vec => ({ x: x + ARM * Math.sin(angle), y: y + ARM * Math.cos(angle) });

function line(ctx: Context2D, points: Vec[], lineWidth: number): void {
  ctx.lineWidth = lineWidth;
  ctx.beginPath();
  for (const { x, y } of points) ctx.lineTo(x, y);
  ctx.stroke();
}

function disc(ctx: Context2D, { x, y }: Vec, radius: number): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, TAU);
  ctx.fill();
}

/** A dial that marks how far the arms reach. */
export function drawDial(ctx: Context2D): void {
  ctx.strokeStyle = ctx.fillStyle = palette.line;
  ctx.lineWidth = 0.6;
  ctx.beginPath();
  ctx.arc(PIVOT.x, PIVOT.y, ARM, 0, TAU);
  ctx.stroke();
  for (let mark = 0; mark < 72; mark++) {
    const angle = (TAU * mark) / 72;
    disc(ctx, armFrom(armFrom(PIVOT, angle), angle), mark % 6 ? 0.8 : 1.6);
  }
}

/** Draws each pendulum from the history of its angles. The first is on top, and bolder. */
export function drawPendulums(ctx: Context2D, swings: History[], alpha: number): void {
  const all = swings.map((swing, i) => {
    const [upper, lower] = [swing.at("theta1", alpha), swing.at("theta2", alpha)];
    const path = upper.map((angle, step) => armFrom(armFrom(PIVOT, angle), lower[step]));
    const joints = [PIVOT, armFrom(PIVOT, upper[upper.length - 1]), path[path.length - 1]];
    return { path, joints, color: spectrum(i / (swings.length - 1)) };
  });
  ctx.lineJoin = "round";
  for (const { path, color } of all.toReversed()) {
    ctx.strokeStyle = color;
    const cut = (piece: number) => Math.round(((path.length - 1) * piece) / TRAIL_PIECES);
    for (let piece = 0; piece < TRAIL_PIECES; piece++) {
      const freshness = (piece + 1) / TRAIL_PIECES;
      ctx.globalAlpha = 0.7 * freshness ** 1.5;
      line(ctx, path.slice(cut(piece), cut(piece + 1) + 1), lerp(0.5, 1.8, freshness));
    }
  }
  for (const { joints, color } of all.toReversed()) {
    ctx.strokeStyle = ctx.fillStyle = color;
    ctx.globalAlpha = 0.45;
    line(ctx, joints, 1);
    ctx.globalAlpha = 1;
    disc(ctx, joints[1], 2);
    disc(ctx, joints[2], 3.6);
  }
  const { joints, color } = all[0];
  ctx.strokeStyle = palette.paper;
  line(ctx, joints, 2);
  for (const [joint, radius, fill] of [
    [0, 4, palette.night],
    [1, 5, color],
    [2, 6.5, color],
  ] as const) {
    ctx.fillStyle = fill;
    disc(ctx, joints[joint], radius);
    ctx.stroke();
  }
}
