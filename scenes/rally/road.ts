import { angleBetween, type Vec, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { colors } from "./colors.js";
import { Layers } from "./layers.js";
import { gridPlace, track } from "./track.js";

/** Kerb stones, and dashes with their gaps, round the road. */
const STONES = 180;

/** The road's direction, taken over a stretch so that it has no kinks. */
const onwardAt = (along: number): Vec => vec.unit(vec.sub(track.at(along + 14), track.at(along - 14)));

/** A point beside the middle of the road. */
export function beside(along: number, aside: number): Vec {
  const { x, y } = onwardAt(along);
  return vec.add(track.at(along), { x: -y * aside, y: x * aside });
}

/** The patch of road between two ways along it and two offsets from its middle. */
function patch(from: number, to: number, left: number, right: number): Vec[] {
  const pieces = Math.ceil((to - from) / 10);
  const ways = Array.from({ length: pieces + 1 }, (_, i) => from + ((to - from) * i) / pieces);
  return [...ways.map((way) => beside(way, left)), ...ways.reverse().map((way) => beside(way, right))];
}

/** Radians that the road turns to the right near a place. */
export const bendAt = (along: number): number =>
  angleBetween(vec.angle(onwardAt(along - 50)), vec.angle(onwardAt(along + 50)));

export function buildRoad(width: number): Layers {
  const road = new Layers();
  const half = width / 2;
  const band = (color: string, left: number, right: number) => road.polygon(color, patch(0, track.length, left, right));
  for (const side of [-1, 1]) band(colors.verge, side * (half - 1), side * (half + 15));
  band(colors.road, -half, half);
  for (const side of [-1, 1]) band(fade(palette.paper, 0.75), side * (half - 7), side * (half - 5));

  const stone = track.length / STONES;
  for (let index = 0; index < STONES; index++) {
    const [from, to] = [index * stone, (index + 1) * stone];
    if (index % 3 === 0 && index > 1 && index < STONES - 6)
      road.polygon(fade(palette.amber, 0.8), patch(from, to, -1.2, 1.2));
    // Judged four stones at a time, so that no kerb is a stray stone or two.
    const bend = bendAt((index - (index % 4) + 2) * stone);
    if (Math.abs(bend) < 0.27) continue;
    for (const side of [-1, 1]) {
      road.polygon(index % 2 ? palette.coral : palette.paper, patch(from, to, side * (half - 1), side * (half + 8)));
    }
  }

  const square = (width - 14) / 12;
  for (let cell = 0; cell < 36; cell++) {
    const [row, column] = [cell % 3, Math.floor(cell / 3)];
    const left = (column - 6) * square;
    road.polygon(
      (row + column) % 2 ? palette.night : palette.paper,
      patch(row * square, (row + 1) * square, left, left + square),
    );
  }
  for (const row of [0, 1]) {
    const { x, y } = gridPlace(row, width);
    road.box(palette.paper, x + 21, y - 14, 2, 28);
    for (const side of [-14, 12]) road.box(palette.paper, x + 9, y + side, 12, 2);
  }
  return road;
}
