import { type Context2D, type PrepareContext, TAU } from "motionsim";
import { fade, mix, withStops } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { disc, halo, line } from "../shared/shapes.js";

/** A nebula, stars and the limb of a ringed planet, all too dim to be taken for rocks or shots. */
export function drawStarfield(ctx: Context2D, { width, height, random }: PrepareContext<unknown, unknown>): void {
  halo(ctx, { x: 0.16 * width, y: 0.22 * height }, 330, palette.violet, 0.2);
  halo(ctx, { x: 0.52 * width, y: 0.42 * height }, 240, palette.coral, 0.06);
  halo(ctx, { x: 0.9 * width, y: 0.85 * height }, 340, palette.sky, 0.15);
  for (let index = 0; index < 220; index++) {
    const { x, y } = { x: random.range(0, width), y: random.range(0, height) };
    const brightness = random() ** 3;
    const color = random.pick([palette.paper, palette.paper, palette.sky, palette.violet]);
    disc(ctx, { x, y }, 0.45 + 0.6 * brightness, fade(color, 0.25 + 0.55 * brightness));
    if (brightness < 0.88) continue;
    for (const [dx, dy] of [
      [3.5, 0],
      [0, 3.5],
    ]) {
      line(
        ctx,
        [
          { x: x - dx, y: y - dy },
          { x: x + dx, y: y + dy },
        ],
        fade(color, 0.35),
        0.5,
      );
    }
  }
  ctx.translate(0.85 * width, 0.82 * height);
  ctx.rotate(-0.35);
  drawPlanet(ctx, 62);
}

function drawPlanet(ctx: Context2D, radius: number): void {
  const centre = { x: 0, y: 0 };
  const halfRings = (from: number) => {
    ctx.save();
    ctx.scale(1, 0.24);
    for (const [reach, width, opacity] of [
      [1.42, 13, 0.13],
      [1.68, 14, 0.2],
      [1.88, 4, 0.12],
    ]) {
      ctx.beginPath();
      ctx.arc(0, 0, reach * radius, from, from + TAU / 2);
      ctx.lineCap = "butt";
      ctx.lineWidth = width;
      ctx.strokeStyle = fade(palette.sky, opacity);
      ctx.stroke();
    }
    ctx.restore();
  };
  halfRings(TAU / 2);
  const light = ctx.createRadialGradient(-0.4 * radius, -0.7 * radius, 0, -0.2 * radius, -0.4 * radius, 1.3 * radius);
  disc(
    ctx,
    centre,
    radius,
    withStops(light, [0, mix(palette.line, palette.sky, 0.2)], [0.6, palette.panel], [1, palette.night]),
  );
  halfRings(0);
}
