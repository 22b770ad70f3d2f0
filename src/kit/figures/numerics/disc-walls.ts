// How a disc bounces off what does not move, with no change to its kinetic and potential energy together.
import type { Vec } from "motionsim";

/** A straight wall that is solid from both sides, with rounded ends. */
export interface Segment {
  readonly from: Vec;
  readonly to: Vec;
}

/** A disc that barely leaves the floor bounces without end. After so many bounces in one substep it waits there. */
const MOST_BOUNCES = 8;

/**
 * Moves one coordinate of disc `i` along its exact parabola for `dt`, bouncing at the moments when it reaches `low` or
 * `high`. `pull` is gravity along this axis.
 */
export function flyBetween(
  places: number[],
  speeds: number[],
  i: number,
  pull: number,
  low: number,
  high: number,
  dt: number,
): void {
  let place = places[i];
  let speed = speeds[i];
  for (let left = dt, bounces = 0; bounces < MOST_BOUNCES; bounces++) {
    const end = place + (speed + 0.5 * pull * left) * left;
    if (end >= low && end <= high) {
      place = end;
      speed += pull * left;
      break;
    }
    const edge = end > high ? high : low;
    const outwards = end > high ? 1 : -1;
    const impact = outwards * Math.sqrt(Math.max(0, speed * speed + 2 * pull * (edge - place)));
    // Of the two forms of the time to the edge, each loses its digits where the other does not.
    const time = speed * outwards > 0 ? (2 * (edge - place)) / (speed + impact) : (impact - speed) / pull;
    left -= time > 0 ? Math.min(time, left) : 0;
    place = edge;
    speed = -impact;
  }
  places[i] = place;
  speeds[i] = speed;
}

/**
 * How far a disc at (x, y) is into a wall, and the unit normal that leads out, towards the side where the disc was at
 * (lastX, lastY). Undefined if they do not touch.
 */
export function wallContact({ from, to }: Segment, x: number, y: number, lastX: number, lastY: number, radius: number) {
  const alongX = to.x - from.x;
  const alongY = to.y - from.y;
  const share = ((x - from.x) * alongX + (y - from.y) * alongY) / (alongX * alongX + alongY * alongY) || 0;
  const nearest = Math.max(0, Math.min(1, share));
  const dx = x - from.x - nearest * alongX;
  const dy = y - from.y - nearest * alongY;
  const sideBefore = (lastX - from.x) * alongY - (lastY - from.y) * alongX;
  const hasCrossed = nearest === share && sideBefore * (dx * alongY - dy * alongX) < 0;
  if (!hasCrossed && dx * dx + dy * dy >= radius * radius) return undefined;
  const distance = Math.sqrt(dx * dx + dy * dy) * (hasCrossed ? -1 : 1);
  if (distance !== 0) return { depth: radius - distance, x: dx / distance, y: dy / distance, hasCrossed };
  const length = Math.sqrt(alongX * alongX + alongY * alongY) * (sideBefore < 0 ? -1 : 1);
  return length ? { depth: radius, x: alongY / length, y: -alongX / length, hasCrossed: true } : undefined;
}
