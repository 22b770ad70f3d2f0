import { type Context2D, createRandom, lerp, type Random, type Vec } from "motionsim";
import { fade, mix, withStops } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { disc, halo, polygon } from "../shared/shapes.js";
import { HEIGHT, WIDTH } from "./params.js";

const HAZE = "#24365e";
const FOREST = "#060a16";
const MOON = { x: 622, y: 128 };

type Ridge = (x: number) => number;

const along = (ridge: Ridge, spacing: number): Vec[] =>
  Array.from({ length: WIDTH / spacing + 1 }, (_, i) => ({ x: i * spacing, y: ridge(i * spacing) }));

/** Fills the land under a skyline, shading from `crest` at the height `top` to `foot` at `bottom`. */
function land(ctx: Context2D, skyline: Vec[], [top, bottom]: number[], crest: string, foot: string): void {
  const paint = withStops(ctx.createLinearGradient(0, top, 0, bottom), [0, crest], [1, foot]);
  polygon(ctx, [...skyline, { x: WIDTH, y: HEIGHT }, { x: 0, y: HEIGHT }], paint);
}

function mountain(ctx: Context2D, peak: Vec, random: Random): void {
  const foot = 480;
  const edge = (spread: number, roughness: number) =>
    Array.from({ length: 8 }, (_, i) => ({
      x: peak.x + (foot - peak.y) * spread * (i / 7) + (i && random.range(-roughness, roughness)),
      y: lerp(peak.y, foot, i / 7),
    }));
  const [left, spine, right] = [edge(-1.35, 10), edge(0.15, 16), edge(1.35, 10)];
  const face = (color: string) => withStops(ctx.createLinearGradient(0, peak.y, 0, foot - 20), [0, color], [1, HAZE]);
  polygon(ctx, [...left, ...right.toReversed()], face("#1c2a50"));
  polygon(ctx, [...spine, ...right.toReversed()], face("#566fa6"));
}

/** A fir standing at `foot`, as tiers of boughs that catch the moon on their right. */
function fir(ctx: Context2D, foot: Vec, height: number, color: string, frost?: string): void {
  const tiers = height > 60 ? 7 : 3;
  ctx.fillStyle = color;
  ctx.fillRect(foot.x - height * 0.018, foot.y - height * 0.2, height * 0.036, height * 0.22);
  for (let tier = tiers; tier > 0; tier--) {
    const tip = { x: foot.x, y: foot.y - height * (1 - (0.9 * Math.max(0, tier - 1.9)) / tiers) };
    const hem = foot.y - height * (1 - (0.9 * tier) / tiers);
    const reach = (height * 0.21 * (tier + 0.3)) / tiers;
    const [left, right] = [-reach, reach].map((dx) => ({ x: foot.x + dx, y: hem }));
    polygon(ctx, [tip, right, { x: foot.x, y: hem + height * 0.02 }, left], color);
    if (frost) polygon(ctx, [tip, right, { x: foot.x + reach * 0.3, y: hem + height * 0.014 }], frost);
  }
}

function cabin(ctx: Context2D, { x, y }: Vec): void {
  const at = (...points: number[][]) => points.map(([dx, dy]) => ({ x: x + dx, y: y + dy }));
  ctx.save();
  ctx.translate(x, y + 8);
  ctx.scale(1, 0.22);
  halo(ctx, { x: 0, y: 0 }, 110, palette.amber, 0.55);
  ctx.restore();
  polygon(ctx, at([22, -58], [29, -58], [29, -40], [22, -40]), FOREST);
  polygon(ctx, at([-36, 2], [-36, -26], [-16, -45], [40, -26], [40, 2]), "#120f1c");
  polygon(ctx, at([-43, -22], [-16, -50], [28, -48], [48, -22], [5, -22], [-16, -44], [-39, -20]), "#8ea3d0");
  for (const left of [-22, 12, 26]) {
    halo(ctx, { x: x + left + 4, y: y - 12 }, 26, palette.amber, 0.4);
    polygon(ctx, at([left, -17], [left + 9, -17], [left + 9, -7], [left, -7]), "#ffd98a");
  }
}

/** A valley at night, dark enough for the faintest flake to show against it. */
export function drawValley(ctx: Context2D): void {
  const random = createRandom("snow valley");
  ctx.fillStyle = withStops(ctx.createLinearGradient(0, 0, 0, 460), [0, "#000000"], [0.5, palette.night], [1, HAZE]);
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  halo(ctx, MOON, 230, "#6f8fd0", 0.3);
  halo(ctx, MOON, 62, "#dfe8ff", 0.6);
  disc(ctx, MOON, 25, palette.paper);
  for (const [dx, dy, radius] of [
    [-8, -7, 5.5],
    [7, 6, 7],
    [-9, 10, 3],
    [9, -12, 2.5],
  ]) {
    disc(ctx, { x: MOON.x + dx, y: MOON.y + dy }, radius, fade(palette.muted, 0.16));
  }
  for (const [x, y] of [
    [440, 335],
    [730, 320],
    [40, 330],
    [240, 275],
    [580, 365],
  ])
    mountain(ctx, { x, y }, random);

  const far: Ridge = (x) => 468 + 14 * Math.sin(x / 130 + 1) + 6 * Math.sin(x / 53);
  for (let x = 0; x < WIDTH; x += random.range(3, 10)) {
    fir(ctx, { x, y: far(x) + 5 }, random.range(16, 34), mix(HAZE, FOREST, random.range(0.3, 0.5)));
  }
  land(ctx, along(far, 10), [450, 540], "#3a4f80", "#1a2648");

  const middle: Ridge = (x) => 520 - 20 * Math.sin(x / 170 - 1.5);
  land(ctx, along(middle, 10), [495, 590], "#485f94", "#1a2648");
  for (const [x, height] of [
    [432, 62],
    [456, 84],
    [590, 96],
    [620, 68],
  ]) {
    fir(ctx, { x, y: middle(x) + 10 }, height, "#0a1124", "#17244a");
  }
  cabin(ctx, { x: 520, y: middle(520) + 14 });

  const near: Ridge = (x) => 566 - 24 * Math.cos(x / 135 - 0.2);
  land(ctx, along(near, 10), [540, 610], "#566ea6", "#1f2d54");
  for (const [x, height] of [
    [150, 130],
    [28, 190],
    [88, 250],
    [728, 140],
    [778, 205],
  ]) {
    fir(ctx, { x, y: near(x) + 16 }, height, FOREST, "#131e3c");
  }
}
