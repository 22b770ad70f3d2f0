import { type Context2D, createRandom, type InitContext } from "motionsim";
import { palette } from "../shared/palette.js";
import { horizonOf, type Params } from "./params.js";

/** The night sky, a city on the far shore, and the water before it. */
export function drawScenery(ctx: Context2D, { params, width, height }: InitContext<Params>): void {
  const horizon = horizonOf(params);
  const random = createRandom("fireworks scenery");
  const sky = ctx.createLinearGradient(0, 0, 0, horizon);
  sky.addColorStop(0, "#04060f");
  sky.addColorStop(0.6, palette.night);
  sky.addColorStop(1, "#231c44");
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, width, horizon);
  ctx.fillStyle = "#060914";
  ctx.fillRect(0, horizon, width, height - horizon);
  for (let x = 0; x < width; ) {
    const [across, tall] = [random.range(12, 30), random.range(8, 50)];
    ctx.fillRect(x, horizon - tall, across + 1, tall + 1);
    x += across;
  }
}
