import { type Bounds, type Vec, wrap } from "motionsim";

/** The shortest way from one point to another, which may lead across the stage's edges. */
export const wayBetween = (from: Vec, to: Vec, { width, height }: Bounds): Vec => ({
  x: wrap(to.x - from.x, -width / 2, width / 2),
  y: wrap(to.y - from.y, -height / 2, height / 2),
});

export const isOnStage = ({ x, y }: Vec, { width, height }: Bounds, margin = 0): boolean =>
  x >= -margin && x <= width + margin && y >= -margin && y <= height + margin;

/** Where something shows: once, or on both sides of each edge that it overlaps. */
export function placesOf({ x, y }: Vec, radius: number, stage: Bounds): Vec[] {
  const shifts = [-1, 0, 1];
  return shifts
    .flatMap((across) => shifts.map((down) => ({ x: x + across * stage.width, y: y + down * stage.height })))
    .filter((place) => isOnStage(place, stage, radius));
}
