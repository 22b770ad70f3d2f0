import { type Context2D, type DrawContext, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { label } from "../shared/label.js";
import { fonts, palette } from "../shared/palette.js";
import { disc, line } from "../shared/shapes.js";
import { isAhead, lapTimes } from "./car.js";
import { colors } from "./colors.js";
import type { Params } from "./params.js";
import type { Race } from "./race.js";
import { track, WORLD } from "./track.js";

export type Frame = DrawContext<Params, unknown>;

export const NAMES = { player: "You", opponent: "Rival" } as const;

const MARGIN = 10;
/** Stage units to a unit of the world, on the map. */
const MAP_SCALE = 0.062;

export function panel(ctx: Context2D, x: number, y: number, width: number, height: number): void {
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, 9);
  ctx.fillStyle = palette.panel;
  ctx.fill();
}

/** The drivers, first place first. */
export function standings({ winner, player, opponent }: Race): (keyof typeof NAMES)[] {
  const leading = winner ? winner === "player" : isAhead(player, opponent);
  return leading ? ["player", "opponent"] : ["opponent", "player"];
}

/** Seconds as m:ss.cc. */
export function clockText(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** Draws the player's lap and times, the order of the cars, and a map. */
export function drawHud(ctx: Context2D, race: Race, { params, rate, alpha, width, height }: Frame): void {
  const { player } = race;
  const running = Math.max(0, race.clock - 1 + alpha) / rate;
  const times = lapTimes(player);
  const lap = Math.min(params.laps, times.length + 1);
  panel(ctx, MARGIN, MARGIN, 112, 50 + (times.length && 3 + 14 * times.length));
  label(ctx, `LAP ${lap}/${params.laps}`, MARGIN + 11, MARGIN + 15, { font: fonts.title(11), color: palette.amber });
  const total = clockText(player.splits[params.laps - 1] ?? running);
  label(ctx, total, MARGIN + 10, MARGIN + 34, { font: fonts.figures(21), color: palette.paper });
  for (const [index, seconds] of times.entries()) {
    const style = { font: fonts.figures(10.5), color: seconds === Math.min(...times) ? palette.mint : palette.muted };
    label(ctx, `L${index + 1}`, MARGIN + 11, MARGIN + 55 + 14 * index, style);
    label(ctx, clockText(seconds), MARGIN + 99, MARGIN + 55 + 14 * index, { ...style, align: "right" });
  }

  const left = width - MARGIN - 82;
  panel(ctx, left, MARGIN, 82, 50);
  for (const [place, who] of standings(race).entries()) {
    const y = MARGIN + 16 + 19 * place;
    label(ctx, String(place + 1), left + 11, y, { font: fonts.figures(12) });
    disc(ctx, { x: left + 29, y }, 4, colors[who]);
    label(ctx, NAMES[who], left + 39, y, { font: fonts.title(12), color: palette.paper });
  }

  const middle = { x: MARGIN + 50, y: height - MARGIN - 32 };
  const worldMiddle = { x: WORLD.x + WORLD.width / 2, y: WORLD.y + WORLD.height / 2 };
  const onMap = (point: typeof middle) => vec.add(middle, vec.scale(vec.sub(point, worldMiddle), MAP_SCALE));
  panel(ctx, MARGIN, middle.y - 32, 100, 64);
  line(
    ctx,
    Array.from({ length: 61 }, (_, i) => onMap(track.at((i * track.length) / 60))),
    fade(palette.muted, 0.55),
    4,
  );
  line(
    ctx,
    [-60, 60].map((aside) => onMap(track.at(0, aside))),
    palette.paper,
    1.5,
  );
  for (const who of ["opponent", "player"] as const) disc(ctx, onMap(race[who].body.at(alpha)), 3.6, colors[who]);
}
