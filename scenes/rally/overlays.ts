import { type Context2D, radians, smoothstep, TAU, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { label } from "../shared/label.js";
import { fonts, palette } from "../shared/palette.js";
import { disc, line, polygon } from "../shared/shapes.js";
import { lapTimes } from "./car.js";
import { colors } from "./colors.js";
import { clockText, type Frame, NAMES, panel, standings } from "./hud.js";
import { hasStarted, type Race } from "./race.js";

const ORIGIN = { x: 0, y: 0 };
/** Seconds for which the view fades out after a race, and in before the next. */
const FADE = 0.35;
const GO_SECONDS = 0.8;

/** Draws what the phase of the race has to say. */
export function drawOverlays(ctx: Context2D, race: Race, frame: Frame): void {
  const { width, height, rate, alpha, params } = frame;
  const { phase, timer } = race;
  const [progress, length] = [timer.progress(alpha), timer.length / rate];
  const popped = (y: number, scale: number, draw: () => void) => {
    ctx.save();
    ctx.translate(width / 2, y);
    ctx.scale(scale, scale);
    draw();
    ctx.restore();
  };

  const sinceStart = hasStarted(race) ? (race.clock - 1 + alpha) / rate : -Infinity;
  if (phase === "intro") popped(height - 88, 1, () => drawDial(ctx, 100 * Math.min(1, progress / 0.85)));
  else if (phase === "countdown" && params.countdown) {
    const left = (1 - progress) * length;
    const scale = 1 + 0.25 * (1 - smoothstep(0, 0.2, Math.ceil(left) - left));
    popped(height - 88, scale, () =>
      drawSignal(ctx, String(Math.ceil(left)), left > 1 ? palette.coral : palette.amber),
    );
  } else if (hasStarted(race) && sinceStart < GO_SECONDS) {
    popped(height - 88, 1.2 * (1 - smoothstep(0.6 * GO_SECONDS, GO_SECONDS, sinceStart)), () =>
      drawSignal(ctx, "GO", palette.mint),
    );
  } else if (race.winner) {
    const sinceWin = sinceStart - race[race.winner].splits[params.laps - 1];
    popped(70, smoothstep(0, 0.25, sinceWin), () => drawResults(ctx, race, params.laps));
  }

  const edge = phase === "results" ? 1 - progress : phase === "countdown" && race.round ? progress : 1;
  if (edge === 1 || edge * length >= FADE) return;
  ctx.fillStyle = fade(palette.night, 1 - (edge * length) / FADE);
  ctx.fillRect(0, 0, width, height);
}

/** The dial's needle, in degrees clockwise from straight up. */
export const needleDegrees = (percent: number): number => -120 + 2.4 * percent;

function drawDial(ctx: Context2D, percent: number): void {
  const towards = (at: number, length: number) => vec.polar(radians(needleDegrees(at)) - TAU / 4, length);
  panel(ctx, -112, -56, 224, 112);
  label(ctx, `${Math.ceil(percent)}%`, 96, -4, { font: fonts.title(30), color: palette.paper, align: "right" });
  label(ctx, "WARMING UP", 96, 22, { font: fonts.title(10), align: "right" });
  ctx.translate(-52, 9);
  for (let tick = 0; tick <= 100; tick += 5) {
    const color = tick > percent ? palette.line : tick >= 80 ? palette.coral : palette.amber;
    line(ctx, [towards(tick, tick % 25 ? 40 : 35), towards(tick, 46)], color, 2.6);
  }
  // A quarter turn is 37.5 percent.
  polygon(ctx, [towards(percent, 36), towards(percent + 37.5, 3.4), towards(percent - 37.5, 3.4)], palette.paper);
  disc(ctx, ORIGIN, 6.5, palette.paper);
  disc(ctx, ORIGIN, 2.6, palette.panel);
}

function drawSignal(ctx: Context2D, text: string, color: string): void {
  disc(ctx, ORIGIN, 42, palette.panel);
  disc(ctx, ORIGIN, 35, color);
  label(ctx, text, 0, 0, { font: fonts.title(text.length > 1 ? 32 : 44), color: palette.panel, align: "center" });
}

function drawResults(ctx: Context2D, race: Race, laps: number): void {
  const order = standings(race);
  panel(ctx, -125, -60, 250, 120);
  const title = race.winner === "player" ? "You win!" : "Rival wins";
  label(ctx, title, 0, -33, { font: fonts.title(27), color: colors[order[0]], align: "center" });
  label(ctx, "BEST LAP", 36, -2, { font: fonts.title(9), align: "right" });
  label(ctx, "TOTAL", 107, -2, { font: fonts.title(9), align: "right" });
  for (const [place, who] of order.entries()) {
    const y = 17 + 22 * place;
    const style = { font: fonts.figures(13), color: palette.paper, align: "right" } as const;
    const time = (seconds = Infinity) => (seconds < Infinity ? clockText(seconds) : "-");
    disc(ctx, { x: -103, y }, 4, colors[who]);
    label(ctx, NAMES[who], -92, y, { font: fonts.title(13), color: palette.paper });
    label(ctx, time(Math.min(...lapTimes(race[who]))), 36, y, style);
    label(ctx, time(race[who].splits[laps - 1]), 107, y, style);
  }
}
