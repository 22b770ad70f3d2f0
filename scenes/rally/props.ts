import { type Random, TAU, type Vec, vec } from "motionsim";
import { fade, mix } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { colors, SHADOW } from "./colors.js";
import { Layers } from "./layers.js";

// Each prop is built about the origin, and seen from above.

const ORIGIN = { x: 0, y: 0 };
const BRIGHTS = [palette.coral, palette.amber, palette.mint, palette.sky, palette.violet, palette.paper];

const around = <Item>(count: number, make: (angle: number, index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make((TAU * index) / count, index));

const lumpy = (random: Random, corners: number, radius: number) =>
  around(corners, (angle) => vec.polar(angle + random.range(-0.2, 0.2), radius * random.range(0.75, 1)));

const shadowOf = (points: readonly Vec[], height: number) =>
  points.map((point) => vec.add(point, vec.scale(SHADOW, height)));

export function dune(random: Random): Layers {
  const shape = lumpy(random, 7, random.range(90, 170)).map(({ x, y }) => vec.rotate({ x, y: 0.42 * y }, -0.4));
  return new Layers().blob(colors.dune, shape);
}

export function pebbles(random: Random): Layers {
  const layers = new Layers();
  for (const place of lumpy(random, random.int(2, 4), 11)) layers.disc(colors.verge, place, random.range(1.4, 3.2));
  return layers;
}

export function boulder(random: Random): Layers {
  const radius = random.range(11, 27);
  const rim = lumpy(random, 7, radius);
  const top = shadowOf(
    rim.map((point) => vec.scale(point, 0.62)),
    -0.24 * radius,
  );
  return new Layers()
    .polygon(colors.shadow, shadowOf(rim, 0.35 * radius))
    .polygon(colors.stone, rim)
    .polygon(colors.stoneLit, top);
}

/** Pointed leaves from one centre, each lit on one half. */
function rosette(random: Random, count: number, length: number, height: number): Layers {
  const twist = random.angle();
  const leaves = around(count, (angle) => {
    const [direction, reach] = [angle + twist + random.range(-0.12, 0.12), length * random.range(0.8, 1)];
    const at = (turn: number, part: number) => vec.polar(direction + turn, part * reach);
    return [ORIGIN, at(-0.36, 0.45), at(-0.16, 0.8), at(0.06, 1), at(0.2, 0.74), at(0.36, 0.42)];
  });
  const layers = new Layers();
  for (const leaf of leaves) layers.polygon(colors.shadow, shadowOf(leaf, height));
  for (const leaf of leaves) layers.polygon(colors.leaf, leaf).polygon(colors.leafLit, leaf.slice(0, 4));
  return layers;
}

export const palm = (random: Random): Layers =>
  rosette(random, 7, random.range(30, 40), 16).disc(colors.stone, ORIGIN, 3.5);

export const agave = (random: Random): Layers => rosette(random, 9, random.range(9, 14), 3);

export function pond(random: Random): Layers {
  const shore = lumpy(random, 8, 100);
  const layers = new Layers();
  for (const [color, scale] of [
    [colors.dust, 1],
    [mix(palette.sky, palette.mint, 0.6), 0.86],
    [palette.sky, 0.62],
  ] as const) {
    layers.blob(
      color,
      shore.map((point) => vec.scale(point, scale)),
    );
  }
  for (const { x, y } of lumpy(random, 4, 38)) layers.box(fade(palette.paper, 0.6), x - 8, y, 16, 2, 1);
  return layers;
}

export function parasol(random: Random): Layers {
  const rim = around(8, (angle) => vec.polar(angle + 0.2, 16));
  const color = random.pick([palette.coral, palette.sky, palette.violet]);
  const layers = new Layers().polygon(colors.shadow, shadowOf(rim, 9)).polygon(palette.paper, rim);
  for (let i = 0; i < 8; i += 2) layers.polygon(color, [ORIGIN, rim[i], rim[i + 1]]);
  return layers;
}

export const tyre = (color: string): Layers =>
  new Layers().disc(colors.shadow, vec.scale(SHADOW, 4), 7).disc(color, ORIGIN, 7).disc(palette.panel, ORIGIN, 3.2);

/** A grandstand whose crowd faces down the stage. */
export function grandstand(random: Random): Layers {
  const layers = new Layers().box(colors.shadow, -144, -26, 300, 68, 4).box(palette.line, -150, -34, 300, 68, 4);
  for (let row = 0; row < 3; row++) {
    const y = 13 * row - 1;
    layers.box(colors.road, -145, y - 4, 290, 9, 2);
    for (let x = -138; x < 140; x += 11) {
      if (random.chance(0.82)) layers.disc(random.pick(BRIGHTS), { x: x + random.range(-1.5, 1.5), y }, 3.4);
    }
  }
  for (let stripe = 0; stripe < 15; stripe++) {
    layers.box(stripe % 2 ? palette.paper : palette.coral, 20.4 * stripe - 153, -38, 20.4, 29);
  }
  return layers;
}
