import { type Context2D, createRandom, lerp, type Random, type Vec } from "motionsim";
import { fade, mix, withStops } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { disc, halo, polygon } from "../shared/shapes.js";
import { fitDesign, type Size } from "../shared/stage.js";
import { DESIGN } from "./params.js";

const HAZE = "#24365e";
const FOREST = "#060a16";

type Ridge = (x: number) => number;

/** Fills the land under a ridge, shading from `crest` at the height `top` to `foot` at `bottom`. */
function land(ctx: Context2D, ridge: Ridge, width: number, [top, bottom]: number[], crest: string, foot: string): void {
  const paint = withStops(ctx.createLinearGradient(0, top, 0, bottom), [0, crest], [1, foot]);
  const skyline = Array.from({ length: Math.ceil(width / 10) + 1 }, (_, i) => ({ x: i * 10, y: ridge(i * 10) }));
  polygon(ctx, [...skyline, { x: width, y: DESIGN.height }, { x: 0, y: DESIGN.height }], paint);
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

function drawSky(ctx: Context2D, { width, height }: Size): void {
  const sky = ctx.createLinearGradient(0, 0, 0, height - 140);
  ctx.fillStyle = withStops(sky, [0, "#000000"], [0.5, palette.night], [1, HAZE]);
  ctx.fillRect(0, 0, width, height);
  const moon = { x: 622 * (width / DESIGN.width), y: 128 * (height / DESIGN.height) };
  halo(ctx, moon, 230, "#6f8fd0", 0.3);
  halo(ctx, moon, 62, "#dfe8ff", 0.6);
  disc(ctx, moon, 25, palette.paper);
  for (const [dx, dy, radius] of [
    [-8, -7, 5.5],
    [7, 6, 7],
    [-9, 10, 3],
    [9, -12, 2.5],
  ]) {
    disc(ctx, { x: moon.x + dx, y: moon.y + dy }, radius, fade(palette.muted, 0.16));
  }
}

/** Each peak's x and y. */
const PEAKS = [
  [440, 335],
  [730, 320],
  [40, 330],
  [240, 275],
  [580, 365],
];

/** A valley at night, dark enough for the faintest flake to show against it. */
export function drawValley(ctx: Context2D, stage: Size): void {
  const random = createRandom("snow valley");
  const { width, height, zoom } = fitDesign(DESIGN, stage);
  const wider = width / DESIGN.width;
  ctx.scale(zoom, zoom);
  drawSky(ctx, { width, height });
  // The land stays at the foot of the stage. Extra height goes to the sky, and raises the peaks a little.
  ctx.translate(0, height - DESIGN.height);
  const rise = Math.min(130, 0.3 * (height - DESIGN.height));
  const ranges = Math.round(wider);
  for (let range = 0; range < ranges; range++) {
    for (const [x, y] of PEAKS) {
      const across = range * DESIGN.width + (range % 2 ? DESIGN.width - x : x);
      mountain(ctx, { x: (across * wider) / ranges, y: y - rise + 18 * (range % 3) }, random);
    }
  }

  const far: Ridge = (x) => 468 + 14 * Math.sin(x / 130 + 1) + 6 * Math.sin(x / 53);
  for (let x = 0; x < width; x += random.range(3, 10)) {
    fir(ctx, { x, y: far(x) + 5 }, random.range(16, 34), mix(HAZE, FOREST, random.range(0.3, 0.5)));
  }
  land(ctx, far, width, [450, 540], "#3a4f80", "#1a2648");

  // The cabin, its hill and its trees move together.
  const shift = 520 * (wider - 1);
  const middle: Ridge = (x) => 520 - 20 * Math.sin((x - shift) / 170 - 1.5);
  land(ctx, middle, width, [495, 590], "#485f94", "#1a2648");
  for (const [x, tall] of [
    [432, 62],
    [456, 84],
    [590, 96],
    [620, 68],
  ]) {
    fir(ctx, { x: x + shift, y: middle(x + shift) + 10 }, tall, "#0a1124", "#17244a");
  }
  cabin(ctx, { x: 520 + shift, y: middle(520 + shift) + 14 });

  const near: Ridge = (x) => 566 - 24 * Math.cos(x / 135 - 0.2);
  land(ctx, near, width, [540, 610], "#566ea6", "#1f2d54");
  for (const [x, tall] of [
    [150, 130],
    [28, 190],
    [88, 250],
    [width - 72, 140],
    [width - 22, 205],
  ]) {
    fir(ctx, { x, y: near(x) + 16 }, tall, FOREST, "#131e3c");
  }
}
