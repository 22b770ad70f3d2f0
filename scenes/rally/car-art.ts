import { type Context2D, type Pose, vec } from "motionsim";
import { fade, mix } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { SHADOW } from "./colors.js";
import { Layers } from "./layers.js";

const silhouette = new Layers().box(fade(palette.night, 0.35), -18, -9.5, 36, 19, 5);

/** A rally car that points right. */
export function buildCar(color: string): Layers {
  const car = new Layers();
  for (const x of [-14, 6]) car.box(palette.night, x, -10.2, 8, 20.4, 1.8);
  car.box(color, -17, -8.5, 35, 17, 5.5);
  for (const y of [-3, 0.8]) car.box(palette.paper, -17, y, 34.8, 2.2);
  car.box(palette.panel, -11.5, -6.8, 19, 13.6, 4);
  car.box(mix(color, palette.paper, 0.2), -8.5, -5.8, 11, 11.6, 2);
  car.disc("#ffffff", { x: -3, y: 0 }, 3.3);
  car.box(mix(color, palette.night, 0.35), -19, -9.3, 3.6, 18.6, 1.2);
  for (const y of [-7, 4]) car.box(palette.amber, 14.6, y, 2.4, 3, 1.1);
  return car;
}

export function drawCar(ctx: Context2D, car: Layers, pose: Pose): void {
  for (const [layers, { x, y }] of [
    [silhouette, vec.add(pose, vec.scale(SHADOW, 3.5))],
    [car, pose],
  ] as const) {
    ctx.save();
    ctx.translate(x, y);
    ctx.rotate(pose.angle);
    layers.draw(ctx);
    ctx.restore();
  }
}
