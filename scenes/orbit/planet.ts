import { type Context2D, type Random, TAU } from "motionsim";
import { fade, mix, withStops } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { disc, halo } from "../shared/shapes.js";

const CENTRE = { x: 0, y: 0 };
const TILT = -0.35;

/** Radii from the planet's centre to the edge of its glow. */
export const PLANET_REACH = 2.6;

/** Half of the rings: the far half from π, the near half from 0. */
function drawRings(ctx: Context2D, radius: number, from: number): void {
  ctx.save();
  ctx.rotate(TILT);
  ctx.scale(1, 0.26);
  for (const [size, width, opacity] of [
    [1.32, 0.1, 0.3],
    [1.53, 0.26, 0.75],
    [1.79, 0.14, 0.45],
  ]) {
    ctx.beginPath();
    ctx.arc(0, 0, size * radius, from, from + TAU / 2);
    ctx.lineWidth = width * radius;
    ctx.strokeStyle = fade(mix(palette.amber, palette.paper, 0.6), opacity);
    ctx.stroke();
  }
  ctx.restore();
}

/** Draws a banded, ringed planet about the origin, lit from the top left. */
export function drawPlanet(ctx: Context2D, radius: number, random: Random): void {
  halo(ctx, CENTRE, radius * PLANET_REACH, palette.coral, 0.4);
  drawRings(ctx, radius, TAU / 2);
  disc(ctx, CENTRE, radius, palette.coral);

  ctx.save();
  ctx.clip();
  ctx.rotate(TILT);
  for (let latitude = 1; latitude > -1.2; latitude -= random.range(0.06, 0.2)) {
    const tint = mix(palette.amber, random.pick([palette.coral, palette.paper]), random());
    ctx.beginPath();
    ctx.ellipse(0, (latitude - 0.25) * radius, 1.2 * radius, 0.3 * radius, 0, 0, TAU / 2);
    ctx.lineTo(-1.2 * radius, -2 * radius);
    ctx.lineTo(1.2 * radius, -2 * radius);
    ctx.fillStyle = tint;
    ctx.fill();
  }
  ctx.restore();
  const night = withStops(
    ctx.createRadialGradient(-0.45 * radius, -0.5 * radius, 0, -0.3 * radius, -0.35 * radius, 1.5 * radius),
    [0, fade(palette.paper, 0.35)],
    [0.4, fade(palette.coral, 0.1)],
    [0.72, fade("#4a2466", 0.65)],
    [1, fade(palette.night, 0.97)],
  );
  disc(ctx, CENTRE, radius + 0.2, night);
  drawRings(ctx, radius, 0);
}
