import { type Body, type Context2D, type DrawContext, type PrepareContext, smoothstep, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { palette } from "../shared/palette.js";
import { disc, halo, line, ring } from "../shared/shapes.js";
import { drawFlame, drawRock, drawShip } from "./art.js";
import { createDebris, drawBlast } from "./blasts.js";
import type { Game } from "./game.js";
import { drawHud } from "./hud.js";
import type { Params } from "./params.js";
import { placesOf } from "./space.js";

const ORIGIN = { x: 0, y: 0 };

export function prepare({ paint, random }: PrepareContext<Params, unknown>) {
  const glow = (color: string, radius: number, opacity: number) =>
    paint(2 * radius, 2 * radius, (ctx) => halo(ctx, { x: radius, y: radius }, radius, color, opacity));
  return {
    debris: createDebris(random),
    flash: glow("#ffe2b0", 40, 1),
    shotGlow: glow(palette.amber, 10, 0.7),
    shipGlow: glow(palette.sky, 30, 0.35),
  };
}

export function drawGame(ctx: Context2D, game: Game, frame: DrawContext<Params, unknown, ReturnType<typeof prepare>>) {
  const { alpha, params, prepared, random } = frame;
  /** Calls `draw` in a body's own frame, wherever the body shows. */
  const atBody = (body: Body, radius: number, scale: number, draw: (angle: number) => void) => {
    const pose = body.at(alpha);
    for (const { x, y } of placesOf(pose, radius, frame)) {
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(pose.angle);
      ctx.scale(scale, scale);
      draw(pose.angle);
      ctx.restore();
    }
  };

  const grown = smoothstep(0, 1, game.timers.arrival.progress(alpha));
  for (const rock of game.rocks) atBody(rock.body, rock.body.radius + 1, grown, (angle) => drawRock(ctx, rock, angle));

  for (const shot of game.shots) {
    const head = shot.at(alpha);
    ctx.drawImage(prepared.shotGlow, head.x - 10, head.y - 10);
    line(ctx, [head, vec.sub(head, vec.polar(shot.angle, 8))], fade(palette.amber, 0.75), 1.8);
    disc(ctx, head, 1.7, palette.paper);
  }

  if (game.alive) {
    atBody(game.ship, 3.5 * params.nose, params.nose / 10, () => {
      ctx.drawImage(prepared.shipGlow, -32, -30);
      if (game.thrusting) drawFlame(ctx, random);
      drawShip(ctx);
      const shield = 1 - smoothstep(0.6, 1, game.timers.shield.progress(alpha));
      if (!shield) return;
      disc(ctx, ORIGIN, 19, fade(palette.mint, 0.12 * shield));
      ring(ctx, ORIGIN, 19, fade(palette.mint, 0.8 * shield), 1.2);
    });
  }

  for (const blast of game.blasts) drawBlast(ctx, blast, alpha, prepared.debris, prepared.flash);
  drawHud(ctx, game, params.lives, frame, alpha);
}
