import { type Bounds, type Context2D, smoothstep, TAU, type Timer } from "motionsim";
import { fade } from "../shared/color.js";
import { label } from "../shared/label.js";
import { fonts, palette } from "../shared/palette.js";
import { colorOf, drawShip } from "./art.js";
import type { Game } from "./game.js";

const MARGIN = 16;

/** Draws the score, the lives, and whatever the game has to announce. */
export function drawHud(ctx: Context2D, game: Game, lives: number, stage: Bounds, alpha: number): void {
  const { timers, wave } = game;
  const digits = (score: number) => String(score).padStart(5, "0");
  label(ctx, digits(game.score), MARGIN, 24, { font: fonts.figures(22), color: palette.paper });
  label(ctx, `BEST ${digits(game.best)}`, MARGIN + 1, 43, { font: fonts.figures(10.5) });
  label(ctx, `WAVE ${wave}`, stage.width - MARGIN, 43, {
    font: fonts.figures(10.5),
    color: colorOf(wave),
    align: "right",
  });
  for (let life = 0; life < lives; life++) {
    ctx.save();
    ctx.globalAlpha = life < game.lives ? 1 : 0.18;
    ctx.translate(stage.width - MARGIN - 7 - 17 * life, 23);
    ctx.rotate(-TAU / 4);
    ctx.scale(0.7, 0.7);
    drawShip(ctx);
    ctx.restore();
  }

  const announce = (timer: Timer, title: string, detail: string, color: string) => {
    const progress = timer.progress(alpha);
    const entered = smoothstep(0, 0.15, progress);
    const opacity = entered - smoothstep(0.8, 1, progress);
    const [x, y] = [stage.width / 2, 0.3 * stage.height + 10 * (1 - entered)];
    // Rocks may be passing behind it.
    ctx.fillStyle = fade(palette.night, game.rocks.length ? 0.85 * opacity : 0);
    ctx.fillRect(0, y - 32, stage.width, 82);
    label(ctx, title, x, y, { font: fonts.title(34), color: fade(palette.paper, opacity), align: "center" });
    label(ctx, detail, x, y + 30, { font: fonts.figures(13), color: fade(color, opacity), align: "center" });
  };
  if (timers.restart.running) announce(timers.restart, "Game over", `${game.score} POINTS`, palette.coral);
  else if (timers.nextWave.running)
    announce(timers.nextWave, "Wave cleared", `WAVE ${wave + 1} INCOMING`, colorOf(wave + 1));
}
