import { type Body, type Keys, type Pose, radians, Skidder, type Vec, vec } from "motionsim";
import type { Params } from "./params.js";
import { track, WORLD, waypointAt } from "./track.js";

/** A lap counts only if the car has been in each of these parts of the road in turn. */
const SECTORS = 12;
/** For bumps, a car is a row of circles of this radius, at these distances ahead of its centre. */
const RADIUS = 10;
const SPINE = [-8, 0, 8];
/** The part of the way to full lock that the steering wheel turns in a step. */
export const WHEEL_EASE = 0.4;

export interface Car {
  body: Skidder;
  onRoad: boolean;
  /** The way from the finish line to the nearest place of the road. */
  along: number;
  /** Sectors entered since the finish line was first crossed; -1 on the grid. */
  sector: number;
  /** Seconds from the start to the end of each lap. */
  splits: number[];
}

export interface Opponent extends Car {
  guide: Body;
  /** The number of the current waypoint. */
  waypoint: number;
}

export function createCar(place: Pose): Car {
  const body = new Skidder({ ...place, radius: RADIUS });
  return { body, onRoad: true, along: track.nearest(place).along, sector: -1, splits: [] };
}

export function drivePlayer(car: Car, keys: Keys, params: Params): void {
  const { body } = car;
  const held = (key: string) => Number(keys.has(key));
  body.pace += params.throttle * held("ArrowUp") - params.brake * held("ArrowDown");
  // A car that stands cannot turn.
  const lock = radians(params.steering) * Math.min(1, body.speed / 2);
  body.spin += (lock * (held("ArrowRight") - held("ArrowLeft")) - body.spin) * WHEEL_EASE;
  body.drive(params.tire);
  meetGround(car, params);
}

/** Runs the guide towards a waypoint, at full throttle, and the car after the guide. */
export function chaseGuide(car: Pick<Opponent, "body" | "guide">, waypoint: Vec, params: Params): void {
  car.body.pace += params.throttle;
  car.guide.moveTo(vec.approach(car.guide, waypoint, car.body.pace));
  car.body.chase(car.guide, params.tire);
}

export function driveOpponent(car: Opponent, params: Params): void {
  const waypoint = waypointAt(car.waypoint, params.waypoints);
  chaseGuide(car, waypoint, params);
  meetGround(car, params);
  if (vec.distance(car.body, waypoint) < params.waypointRadius) car.waypoint = (car.waypoint + 1) % params.waypoints;
}

function meetGround(car: Car, params: Params): void {
  car.body.bounce(WORLD, -0.4);
  const { distance, along } = track.nearest(car.body);
  car.along = along;
  car.onRoad = distance <= params.roadWidth / 2;
  applyDrag(car, params);
}

export function applyDrag({ body, onRoad }: Car, params: Params): void {
  body.pace /= onRoad ? params.drag : params.sandDrag;
}

/** Moves two cars that overlap apart, and shares out the speed at which they met. Returns that speed. */
export function separate(a: Skidder, b: Skidder): number {
  if (vec.distance(a, b) > 4 * RADIUS) return 0;
  const [ours, theirs] = [a, b].map((body) => SPINE.map((ahead) => vec.add(body, vec.polar(body.angle, ahead))));
  const gaps = ours.flatMap((from) => theirs.map((to) => vec.sub(to, from)));
  const gap = gaps.reduce((least, other) => (vec.length(other) < vec.length(least) ? other : least));
  const overlap = 2 * RADIUS - vec.length(gap);
  if (overlap <= 0) return 0;
  const normal = vec.unit(gap);
  const closing = Math.max(0, vec.dot(vec.sub(a.velocity, b.velocity), normal));
  for (const [body, side] of [
    [a, -0.5],
    [b, 0.5],
  ] as const) {
    Object.assign(body, vec.add(body, vec.scale(normal, side * overlap)));
    body.velocity = vec.add(body.velocity, vec.scale(normal, side * 1.5 * closing));
  }
  return closing;
}

/** Counts the car into its next sector, if it is there. Returns whether that ended a lap. */
export function passSector(car: Car): boolean {
  if (Math.floor((car.along / track.length) * SECTORS) !== (car.sector + 1) % SECTORS) return false;
  car.sector++;
  return car.sector > 0 && car.sector % SECTORS === 0;
}

export const isAhead = (car: Car, other: Car): boolean =>
  car.sector === other.sector ? car.along > other.along : car.sector > other.sector;

/** Seconds that each finished lap took. */
export const lapTimes = ({ splits }: Car): number[] => splits.map((split, lap) => split - (splits[lap - 1] ?? 0));
