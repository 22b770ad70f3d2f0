import { type Pose, smoothstep, type Vec, vec } from "motionsim";
import type { Car } from "./car.js";
import type { Step } from "./params.js";

/** Steps for which a skid mark and a puff of dust last. */
export const MARK_STEPS = 450;
export const PUFF_STEPS = 22;

/** Where the rear wheels are on a car that points right. */
const WHEELS = [-7, 7].map((y) => ({ x: -10, y }));

/** The way of a car's rear wheels in one step. */
export interface Mark {
  from: Vec[];
  to: Vec[];
  /** From 0 to 1. */
  strength: number;
  /** The tick after the step that made it. */
  born: number;
}

export interface Puff extends Vec {
  drift: Vec;
  size: number;
  born: number;
}

/** What the cars leave behind, oldest first. It is only ever drawn. */
export interface Traces {
  marks: Mark[];
  puffs: Puff[];
}

/** How hard a car's tyres are sliding or spinning, from 0 to 1. */
export const skidOf = ({ body }: Car): number =>
  Math.max(smoothstep(1.5, 5.5, Math.abs(body.slip)), smoothstep(1.5, 3.5, body.pace - body.speed));

const wheelsAt = (pose: Pose) => WHEELS.map((wheel) => vec.add(pose, vec.rotate(wheel, pose.angle)));

export function leaveTraces({ marks, puffs }: Traces, car: Car, { tick, random }: Step): void {
  const { body, onRoad } = car;
  const born = tick + 1;
  const strength = onRoad ? skidOf(car) : Math.min(0.5, body.speed);
  const wheels = wheelsAt(body);
  if (strength > 0.1) marks.push({ from: wheelsAt(body.previous), to: wheels, strength, born });
  for (const wheel of wheels) {
    if (!random.chance(strength + body.speed / 60)) continue;
    const drift = vec.add(vec.scale(body.velocity, 0.25), vec.polar(body.angle + random.range(-0.9, 0.9), -2));
    const size = random.range(0.6, 1.2) * (onRoad ? 3.5 + 7 * strength : 12);
    puffs.push({ ...vec.sub(wheel, vec.scale(body.velocity, random())), drift, size, born });
  }
}

export function forgetTraces({ marks, puffs }: Traces, tick: number): void {
  while (tick - marks[0]?.born >= MARK_STEPS) marks.shift();
  while (tick - puffs[0]?.born >= PUFF_STEPS) puffs.shift();
}
