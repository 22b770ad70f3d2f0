import { type Context2D, createRandom, drawParticles, LightPen, type Random } from "motionsim";
import { withStops } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { polygon } from "../shared/shapes.js";
import { horizonOf, type Params } from "./params.js";
import { RIPPLE } from "./water.js";

const SHORE = "#070918";
const LAMPS = [palette.amber, palette.amber, "#ffe2a8", palette.sky];

/** A row of buildings, tallest in two districts. */
function drawSkyline(ctx: Context2D, width: number, tallest: number, color: string, lit: number, random: Random): void {
  for (let x = -5; x < width; ) {
    const district = (centre: number, spread: number) => Math.exp(-(((x / width - centre) / spread) ** 2));
    const across = random.int(3, 6) * 4 + 2;
    const tall = Math.round(
      tallest * (0.2 + 0.8 * district(0.68, 0.11) + 0.45 * district(0.22, 0.1)) * random.range(0.4, 1),
    );
    ctx.globalAlpha = 1;
    ctx.fillStyle = color;
    ctx.fillRect(x, -tall, across, tall);
    if (tall > tallest * 0.5) {
      ctx.fillRect(x + 3, -tall - 5, across - 6, 6);
      const mast = x + across / 2;
      if (random.chance(0.6))
        polygon(
          ctx,
          [
            { x: mast - 1.5, y: -tall },
            { x: mast, y: -tall - 24 },
            { x: mast + 1.5, y: -tall },
          ],
          color,
        );
    }
    for (let y = 4 - tall; y < -4; y += 5) {
      for (let left = x + 2; left < x + across - 3; left += 4) {
        if (!random.chance(lit)) continue;
        ctx.globalAlpha = random.range(0.25, 0.85);
        ctx.fillStyle = random.pick(LAMPS);
        ctx.fillRect(left, y, 2, 2);
      }
    }
    x += across + random.int(-2, -1);
  }
  ctx.globalAlpha = 1;
}

/** Lamps along the quay, each with its trail on the water. */
function drawQuay(ctx: Context2D, width: number, random: Random): void {
  const pen = new LightPen(ctx);
  for (let x = 6; x < width; x += random.range(10, 36)) {
    const [color, crests] = [random.pick(LAMPS), random.int(4, 11)];
    drawParticles(ctx, { x: [x], y: [-1.5], size: 2.2, color }, { shape: "glow", blend: "add" });
    pen.setColor(color);
    for (let crest = 1; crest < crests; crest++) {
      const [centre, reach] = [x + random.range(-1.5, 1.5), random.range(1, 4)];
      const opacity = 0.3 * (1 - crest / crests);
      pen.moveTo(centre - reach, crest * RIPPLE, 1, opacity);
      pen.lineTo(centre + reach, crest * RIPPLE, 1, opacity);
    }
  }
}

/** The night sky, a city on the far shore, and the water before it. */
export function drawScenery(ctx: Context2D, params: Params): void {
  const { width, height } = params;
  const horizon = horizonOf(params);
  const random = createRandom("fireworks scenery");
  ctx.translate(0, horizon);
  const sky = ctx.createLinearGradient(0, -horizon, 0, 0);
  ctx.fillStyle = withStops(sky, [0, "#04060f"], [0.55, palette.night], [0.82, "#15173a"], [1, "#33235a"]);
  ctx.fillRect(0, -horizon, width, horizon);
  ctx.fillStyle = withStops(ctx.createLinearGradient(0, 0, 0, height - horizon), [0, "#14122e"], [1, "#04060f"]);
  ctx.fillRect(0, 0, width, height - horizon);
  drawSkyline(ctx, width, 92, "#16153a", 0, random);
  drawSkyline(ctx, width, 70, SHORE, 0.2, random);
  ctx.fillStyle = SHORE;
  ctx.fillRect(0, -3, width, 4);
  drawQuay(ctx, width, random);

  const starCount = Math.round((width * height) / 8380);
  const each = (min: number, max: number) => Array.from({ length: starCount }, () => random.range(min, max));
  const stars = {
    x: each(0, width),
    y: each(-horizon, -horizon * 0.25),
    size: each(0.4, 0.9),
    opacity: each(0.15, 0.55),
  };
  drawParticles(ctx, stars, { color: palette.paper });
}
