import { type Context2D, type Picture, type Random, smoothstep, vec } from "motionsim";
import { fade, mix } from "../shared/color.js";
import { label } from "../shared/label.js";
import { fonts, palette } from "../shared/palette.js";
import { line, polygon, ring } from "../shared/shapes.js";
import { colorOf } from "./art.js";
import type { Blast } from "./game.js";

/** The pieces that every blast throws. Each blast turns them by its own angle, so no two look alike. */
export const createDebris = (random: Random) =>
  Array.from({ length: 34 }, () => ({
    direction: random.angle(),
    reach: random.range(0.3, 1),
    size: random.range(1.5, 4),
    spin: random.range(-9, 9),
  }));

/** Draws a flash, a shock wave, sparks and shards, all as functions of the blast's age. */
export function drawBlast(
  ctx: Context2D,
  blast: Blast,
  alpha: number,
  debris: ReturnType<typeof createDebris>,
  flash: Picture,
): void {
  const age = blast.life.progress(alpha);
  const color = colorOf(blast.wave);
  const radius = 28 + 62 * blast.size;
  const spread = (at: number) => 1 - (1 - Math.max(0, at)) ** 4;

  if (age < 0.3) {
    ctx.globalAlpha = (1 - age / 0.3) ** 2;
    ctx.drawImage(flash, blast.x - 0.8 * radius, blast.y - 0.8 * radius, 1.6 * radius, 1.6 * radius);
    ctx.globalAlpha = 1;
  }
  if (age < 0.45) {
    const left = 1 - age / 0.45;
    ring(
      ctx,
      blast,
      radius * (0.15 + 0.75 * spread(age)),
      fade(mix(color, palette.paper, 0.5), 0.7 * left),
      2.5 * left,
    );
  }
  for (const [index, { direction, reach, size, spin }] of debris.slice(0, 10 + 18 * blast.size).entries()) {
    const placeAt = (at: number) =>
      vec.add(blast, vec.polar(direction + blast.angle, radius * reach * (0.12 + spread(at))));
    if (index % 2) {
      const spark = fade(mix(palette.paper, palette.amber, Math.min(1, 5 * age)), 1 - smoothstep(0.15, 0.6, age));
      if (age < 0.6) line(ctx, [placeAt(age - 0.07), placeAt(age)], spark, 1.2);
    } else {
      const extent = size * (0.7 + 0.6 * blast.size) * (1 - smoothstep(0.3, 1, age));
      const centre = placeAt(0.55 * age);
      const corners = [0, 2.3, 3.9].map((corner) => vec.add(centre, vec.polar(corner + spin * (age + 1), extent)));
      polygon(ctx, corners, mix(color, spin > 0 ? palette.paper : palette.panel, 0.3));
    }
  }
  if (!blast.points) return;
  const text = fade(palette.paper, smoothstep(0, 0.1, age) - smoothstep(0.5, 0.9, age));
  label(ctx, `+${blast.points}`, blast.x, blast.y - 8 - 16 * spread(age), {
    font: fonts.title(10),
    color: text,
    align: "center",
  });
}
