import { type Context2D, type Random, type Vec, vec } from "motionsim";
import { fade, mix } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { line, polygon } from "../shared/shapes.js";
import type { Rock } from "./rocks.js";

const WAVE_COLORS = [palette.violet, palette.coral, palette.mint, palette.amber];

/** The colour of a wave's rocks; "wave" 0 is the ship. */
export const colorOf = (wave: number): string => (wave ? WAVE_COLORS[(wave - 1) % WAVE_COLORS.length] : palette.sky);

/** The direction of the light: from the upper left. */
const SUN = -2.2;

/** Draws a rock about the origin, in a context that is turned by `angle`, as facets under a fixed light. */
export function drawRock(ctx: Context2D, { outline, size, wave }: Rock, angle: number): void {
  const color = colorOf(wave);
  const shade = (light: number) =>
    light < 0.7 ? mix(palette.panel, color, light / 0.7) : mix(color, palette.paper, (light - 0.7) / 0.5);
  const rim = outline.points.map((point) => vec.scale(point, size));
  // The flat top has a corner for every two of the rim's.
  const top = rim
    .filter((_, i) => i % 2 === 0)
    .map((point, i) => vec.scale(vec.lerp(point, rim[(2 * i + 1) % rim.length], 0.4), 0.54));
  const facet = (corners: Vec[], slope: number) => {
    const facing = vec.angle(corners.reduce(vec.add)) + angle;
    polygon(ctx, corners, shade(0.45 + slope * Math.cos(facing - SUN)));
  };
  // Underneath, so that no background shows through the seams between facets.
  polygon(ctx, rim, shade(0.4));
  for (const [i, corner] of rim.entries()) {
    const next = rim[(i + 1) % rim.length];
    const [inner, nextInner] = [top[i >> 1], top[((i >> 1) + 1) % top.length]];
    facet([corner, next, inner], 0.38);
    if (i % 2 || i === rim.length - 1) facet([inner, next, nextInner], 0.22);
  }
  polygon(ctx, top, shade(0.52));
  line(ctx, [...rim, rim[0]], fade(color, 0.55), 0.8);
}

const points = (...numbers: number[]): Vec[] => numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] }]));

/** One side of the ship, whose nose is at (10, 0). */
const WING = points(3, 0, -7, 9.5, -10.5, 9.5, -6.5, 0);
const HULL = points(11, 0, 1, 3.4, -7, 4, -8.5, 2, -8.5, 0);
const CANOPY = points(5.5, 0, 0, 1.9, -2.5, 0);

/** Draws the ship about the origin, pointing right. */
export function drawShip(ctx: Context2D): void {
  for (const [half, color] of [
    [WING, palette.sky],
    [HULL, palette.paper],
    [CANOPY, palette.line],
  ] as const) {
    polygon(ctx, [...half, ...half.map(({ x, y }) => ({ x, y: -y })).reverse()], color);
    polygon(ctx, half, fade(palette.line, 0.28));
  }
}

/** Draws the flame behind a ship at the origin. */
export function drawFlame(ctx: Context2D, random: Random): void {
  const length = random.range(15, 23);
  for (const [color, part] of [
    [palette.coral, 1],
    [palette.amber, 0.7],
    [palette.paper, 0.38],
  ] as const) {
    polygon(ctx, points(-8, -2.5 * part, -11, -4 * part, -9 - length * part, 0, -11, 4 * part, -8, 2.5 * part), color);
  }
}
