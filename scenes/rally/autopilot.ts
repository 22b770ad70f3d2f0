import { angleBetween, type Keys, type Random, radians, vec } from "motionsim";
import { type Car, WHEEL_EASE } from "./car.js";
import type { Params } from "./params.js";
import { track } from "./track.js";

/** How the autopilot drives one lap. */
export interface Style {
  /** How far ahead it aims, against the distance that would hold the middle of the road. More cuts corners. */
  daring: number;
  /** The side of the road that it favours, as a part of the road's width. */
  side: number;
}

export const pickStyle = (random: Random): Style => ({
  daring: random.range(0.9, 1.15),
  side: random.range(-0.08, 0.08),
});

/** The keys that a good driver would hold in this step. */
export function autopilot({ body, along }: Car, { daring, side }: Style, params: Params): Keys {
  // The velocity lags this many steps behind the heading, so the nose has to point that much further into a bend.
  const lag = Math.max(2, body.pace * params.tire);
  const aim = track.at(along + daring * (40 + 1.7 * lag * body.speed), side * params.roadWidth);
  // The wheel takes a few steps to come back, and the car turns on meanwhile.
  const settled = body.angle + body.spin * (1 / WHEEL_EASE - 1);
  const turn = angleBetween(settled, vec.angle(vec.sub(aim, body)));
  const keys = new Set(["ArrowUp"]);
  if (Math.abs(turn) > radians(params.steering) / 2) keys.add(turn > 0 ? "ArrowRight" : "ArrowLeft");
  return keys;
}
