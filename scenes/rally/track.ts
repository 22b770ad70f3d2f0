import { Outline, type Vec, vec } from "motionsim";

// biome-ignore format: one corner of the circuit after another
const CORNERS = [
  [720, 600], [940, 600], [1160, 600], [1540, 600], [1700, 900], [1570, 1240], [1280, 1240],
  [1160, 980], [900, 980], [800, 1260], [500, 1240], [430, 900], [520, 600],
].map(([x, y]) => ({ x, y }));

/** Chaikin's corner cutting. */
const cutCorners = (points: readonly Vec[]): Vec[] =>
  points.flatMap((point, i) => [0.25, 0.75].map((part) => vec.lerp(point, points[(i + 1) % points.length], part)));

/** The middle of the road, clockwise from the finish line. */
export const track = new Outline(cutCorners(cutCorners(cutCorners(cutCorners(CORNERS)))));

/** As far as a car can drive. */
export const WORLD = { x: 40, y: 260, width: 2020, height: 1320 };

/** The place of a car on the grid: 0 is in front. */
export const gridPlace = (row: number, roadWidth: number) => track.at(-34 - 26 * row, (row ? 0.2 : -0.2) * roadWidth);

/** The waypoint with this number, which wraps round. */
export const waypointAt = (index: number, count: number): Vec => track.at(((index + 1) * track.length) / count);
