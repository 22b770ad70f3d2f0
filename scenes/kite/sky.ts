import type { Context2D, PrepareContext } from "motionsim";
import { fade, withStops } from "../shared/color.js";
import { disc, halo, polygon } from "../shared/shapes.js";
import { type Cloud, drawClouds } from "./clouds.js";

const SUN = { x: 46, y: 38 };
const HAZE = "#fbe3c4";

/** Far to near. */
const CLOUDS: readonly Cloud[] = [
  { x: 250, y: 350, width: 300, height: 44, softness: 0.5 },
  { x: 450, y: 74, width: 300, height: 46, softness: 0.8 },
  { x: 60, y: 318, width: 360, height: 110, softness: 0.1 },
  { x: 470, y: 338, width: 440, height: 150, softness: 0 },
];

/** Far to near. */
const RIDGES = [
  { y: 366, swell: 9, color: "#93a9cf" },
  { y: 379, swell: 8, color: "#5f86ad" },
  { y: 393, swell: 7, color: "#2f5f7c" },
];

/** Draws a late afternoon sky over distant hills. The seed shapes the clouds and the hills. */
export function drawSky(ctx: Context2D, context: PrepareContext<unknown>): void {
  const { width, height, random } = context;
  ctx.fillStyle = withStops(
    ctx.createLinearGradient(0, 0, 0, height),
    [0, "#1552b0"],
    [0.35, "#2f80d6"],
    [0.65, "#74b5ec"],
    [0.82, "#c3d9ec"],
    [0.93, HAZE],
  );
  ctx.fillRect(0, 0, width, height);
  halo(ctx, SUN, 340, "#bfe4ff", 0.55);
  halo(ctx, SUN, 110, "#fff0e4", 0.9);
  halo(ctx, SUN, 44, "#ffffff", 1);
  disc(
    ctx,
    SUN,
    11,
    withStops(ctx.createRadialGradient(SUN.x, SUN.y, 5, SUN.x, SUN.y, 11), [0, "#ffffff"], [1, fade("#ffffff", 0)]),
  );
  drawClouds(ctx, CLOUDS, context);

  for (const { y, swell, color } of RIDGES) {
    const waves = [70, 31, 13, 5].map((length) => ({ length, phase: random.angle() }));
    const crest = Array.from({ length: width / 2 + 1 }, (_, i) => ({
      x: 2 * i,
      y: waves.reduce(
        (sum, { length, phase }) => sum + ((swell * length) / 70) * Math.sin((2 * i) / length + phase),
        y,
      ),
    }));
    polygon(ctx, [...crest, { x: width, y: height }, { x: 0, y: height }], color);
    const mist = withStops(ctx.createLinearGradient(0, y - swell, 0, y + 40), [0, fade(HAZE, 0)], [1, fade(HAZE, 0.4)]);
    ctx.fillStyle = mist;
    ctx.fill();
  }
}
