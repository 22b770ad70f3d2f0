import { type Context2D, type DrawContext, type PrepareContext, smoothstep, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { dashedLine, disc, line, ring } from "../shared/shapes.js";
import { buildCar, drawCar } from "./car-art.js";
import { colors } from "./colors.js";
import { drawHud } from "./hud.js";
import { drawOverlays } from "./overlays.js";
import type { Params } from "./params.js";
import type { Race } from "./race.js";
import { buildRoad } from "./road.js";
import { buildScenery, type Placed } from "./scenery.js";
import { MARK_STEPS, PUFF_STEPS } from "./traces.js";
import { waypointAt } from "./track.js";

/** Skid marks come in this many shades, each of which is one stroke. */
const SHADES = 6;

export const prepare = ({ params, random }: PrepareContext<Params, unknown>) => ({
  road: buildRoad(params.roadWidth),
  ...buildScenery(random, params.roadWidth),
  player: buildCar(colors.player),
  opponent: buildCar(colors.opponent),
});

export function drawRace(ctx: Context2D, race: Race, frame: DrawContext<Params, unknown, ReturnType<typeof prepare>>) {
  const { alpha, params, prepared } = frame;
  const now = frame.time * frame.rate;
  const drawProps = (props: readonly Placed[]) => {
    for (const prop of props) {
      if (!race.camera.sees(prop, prop.radius)) continue;
      ctx.save();
      ctx.translate(prop.x, prop.y);
      prop.layers.draw(ctx);
      ctx.restore();
    }
  };
  race.camera.show(ctx, alpha, () => {
    drawProps(prepared.flat);
    prepared.road.draw(ctx);
    drawMarks(ctx, race, now);
    drawProps(prepared.standing);
    drawDust(ctx, race, now);
    if (params.showGuide) drawGuide(ctx, race, params, alpha);
    drawCar(ctx, prepared.opponent, race.opponent.body.at(alpha));
    drawCar(ctx, prepared.player, race.player.body.at(alpha));
  });
  drawHud(ctx, race, frame);
  drawOverlays(ctx, race, frame);
}

/** `now` is in steps, with a fraction. */
function drawMarks(ctx: Context2D, { traces, camera }: Race, now: number): void {
  const paths = Array.from({ length: SHADES }, () => new Path2D());
  for (const { from, to, strength, born } of traces.marks) {
    const path = paths[Math.round(SHADES * strength * (1 - smoothstep(0, MARK_STEPS, now - born))) - 1];
    if (!path || !camera.sees(to[0], 40)) continue;
    for (const [wheel, start] of from.entries()) {
      // The newest mark reaches only as far as its wheel has come.
      const end = vec.lerp(start, to[wheel], Math.min(1, now - born + 1));
      path.moveTo(start.x, start.y);
      path.lineTo(end.x, end.y);
    }
  }
  ctx.lineWidth = 3.4;
  for (const [shade, path] of paths.entries()) {
    ctx.strokeStyle = fade(palette.night, (0.6 * (shade + 1)) / SHADES);
    ctx.stroke(path);
  }
}

function drawDust(ctx: Context2D, { traces, camera }: Race, now: number): void {
  for (const puff of traces.puffs) {
    const age = (now - puff.born + 1) / (PUFF_STEPS + 1);
    if (age >= 1 || !camera.sees(puff, 60)) continue;
    const spread = 1 - (1 - age) ** 3;
    const place = vec.add(puff, vec.scale(puff.drift, 7 * spread));
    disc(ctx, place, puff.size * (0.2 + spread), fade(colors.dust, 0.5 * (1 - age) ** 2));
  }
}

function drawGuide(ctx: Context2D, { opponent }: Race, params: Params, alpha: number): void {
  for (let index = 0; index < params.waypoints; index++)
    ring(ctx, waypointAt(index, params.waypoints), 4, palette.mint, 1.5);
  const [waypoint, guide] = [waypointAt(opponent.waypoint, params.waypoints), opponent.guide.at(alpha)];
  ring(ctx, waypoint, params.waypointRadius, fade(palette.mint, 0.7), 1.5);
  disc(ctx, waypoint, 6, palette.mint);
  dashedLine(ctx, [guide, waypoint], palette.mint);
  line(ctx, [opponent.body.at(alpha), guide], palette.paper, 1.5);
  disc(ctx, guide, 4.5, palette.paper);
}
