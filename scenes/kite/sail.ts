import { type Context2D, clamp, type Vec, vec } from "motionsim";
import { fade, mix, withStops } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { line } from "../shared/shapes.js";

/** The kite's own axes: x runs down its spine, from the crossing of its spars to its tail. */
export const NOSE: Vec = { x: -40, y: 0 };
export const TAIL: Vec = { x: 88, y: 0 };
const HALF_SPAN = 50;

/** Each panel's outer and inner colour, clockwise from the nose. */
const CLOTH = [
  [palette.amber, palette.paper],
  ["#f2452f", palette.amber],
  [palette.amber, "#f2452f"],
  ["#f2452f", palette.paper],
];

/** The point where the spars cross, which the wind pushes off the line from nose to tail as the kite rolls. */
export const crossing = (roll: number): Vec => ({ x: 0, y: 7 * Math.sin(roll) });

/** Adds a hem from the current point `from` to `to`, drawn in towards the spars by `slack`. */
function hem(ctx: Context2D, from: Vec, to: Vec, slack: number): void {
  const control = vec.scale(vec.lerp(from, to, 0.5), 1 - slack);
  ctx.quadraticCurveTo(control.x, control.y, to.x, to.y);
}

function tracePanel(ctx: Context2D, centre: Vec, from: Vec, to: Vec, slack: number): void {
  ctx.beginPath();
  ctx.moveTo(centre.x, centre.y);
  ctx.lineTo(from.x, from.y);
  hem(ctx, from, to, slack);
  ctx.closePath();
}

/**
 * Draws the sail in the kite's own axes. `roll` is its turn about its spine in radians, which moves the light across
 * it, and `flutter` is the phase of the ripples in its cloth.
 */
export function drawSail(ctx: Context2D, roll: number, flutter: number): void {
  const centre = crossing(roll);
  // The wings are swept back from the spine, so a roll widens one as it narrows the other.
  const wing = (side: number) => ({ x: 5 * side * Math.sin(roll), y: side * HALF_SPAN * Math.cos(roll + 0.3 * side) });
  const corners = [NOSE, wing(-1), TAIL, wing(1)];

  for (const [index, from] of corners.entries()) {
    const to = corners[(index + 1) % 4];
    const [side, trailing] = [index < 2 ? -1 : 1, index === 1 || index === 2];
    const slack = trailing ? 0.17 + 0.04 * Math.sin(flutter + index * 2) : 0.07;
    const light = (trailing ? 0 : 0.18) + 0.75 * side * roll - 0.06 * side;
    const lit = (color: string, amount: number) =>
      amount > 0 ? mix(color, "#fffbe8", clamp(0.7 * amount, 0, 1)) : mix(color, "#5a1d52", clamp(-0.7 * amount, 0, 1));
    const rim = vec.lerp(from, to, 0.5);

    for (const [layer, color] of CLOTH[index].entries()) {
      const [start, end] = [from, to].map((corner) => vec.lerp(centre, corner, layer ? 0.52 : 1));
      const belly = 0.45 + 0.15 * Math.sin(flutter / 2 + index);
      tracePanel(ctx, centre, start, end, slack);
      ctx.fillStyle = withStops(
        ctx.createLinearGradient(centre.x, centre.y, rim.x / 3, rim.y * 2),
        [0, lit(color, light - 0.3)],
        [belly, lit(color, light + 0.18)],
        [1, lit(color, light - 0.15)],
      );
      ctx.fill();
    }

    // A band of sunlight slides along the cloth as it rolls.
    const glint = 22 - 110 * roll + 9 * side;
    tracePanel(ctx, centre, from, to, slack);
    ctx.fillStyle = withStops(
      ctx.createLinearGradient(glint - 26, -14, glint + 26, 14),
      [0, fade("#fffbe8", 0)],
      [0.5, fade("#fffbe8", 0.42)],
      [1, fade("#fffbe8", 0)],
    );
    ctx.fill();
    ctx.beginPath();
    ctx.moveTo(from.x, from.y);
    hem(ctx, from, to, slack);
    ctx.lineWidth = 0.9;
    ctx.strokeStyle = lit(palette.paper, light);
    ctx.stroke();
  }
  for (const spar of [0, 1]) line(ctx, [corners[spar], centre, corners[spar + 2]], fade("#4a2238", 0.85), 1.3);
}
