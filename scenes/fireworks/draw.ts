import { type Context2D, type DrawContext, drawParticles, LightPen, mixColors } from "motionsim";
import { horizonOf, type Params } from "./params.js";
import { type Sparks, WHITE } from "./shells.js";
import { brightnessAt, type Shell, type Show, sparkColor } from "./show.js";

/** Straight pieces in the curve of a tail. */
const TAIL_PIECES = 3;
/** Steps for which a burst flashes. */
const FLASH_STEPS = 7;

/** Room for the looks of one shell's heads, filled again for each. */
export const prepareHeads = ({ sparks }: Params) => ({
  color: new Float64Array(sparks),
  core: new Float64Array(sparks),
  opacity: new Float64Array(sparks),
});

type Frame = DrawContext<Params, unknown, ReturnType<typeof prepareHeads>>;

export function drawShow(ctx: Context2D, show: Show, frame: Frame): void {
  const { params, alpha } = frame;
  const blend = params.lanes && !params.scenery ? "normal" : "add";
  for (const { glow, left, width } of show.skies)
    glow.draw(ctx, { x: left, width, height: horizonOf(params), alpha, blend });
  if (params.head === 0) return;
  for (const { shell, sparks } of show.launchers) {
    if (!shell) continue;
    // A shell that burst at the end of this step is still climbing between the steps.
    if (shell.phase === "rising" || shell.age + alpha < 1) drawRocket(ctx, shell, frame);
    else drawBurst(ctx, shell, sparks, frame);
  }
}

function drawRocket(ctx: Context2D, shell: Shell, { params, alpha }: Frame): void {
  const y = shell.y + params.rise * (1 - alpha);
  const pen = new LightPen(ctx);
  pen.setColor(0xffc890);
  pen.moveTo(shell.x, y, params.head * 1.2, 1);
  pen.lineTo(shell.x, Math.min(horizonOf(params), y + params.rise * params.tail * 0.5), params.head * 0.3, 0);
  drawParticles(ctx, { x: [shell.x], y: [y] }, { shape: "glow", blend: "add", size: params.head * 4, color: 0xffe8c8 });
}

function drawBurst(ctx: Context2D, shell: Shell, sparks: Sparks, frame: Frame): void {
  const { params, alpha, prepared: heads } = frame;
  const age = shell.age - (1 - alpha);
  const heat = Math.max(0, 1 - age / FLASH_STEPS);
  for (let i = 0; i < sparks.count; i++) {
    const life = sparks.life[i] - alpha;
    heads.color[i] = sparkColor(sparks, i, life);
    heads.core[i] = mixColors(heads.color[i], WHITE, 0.6 * brightnessAt(life));
    heads.opacity[i] = brightnessAt(life);
  }
  drawTails(ctx, shell, sparks, age, frame);
  drawParticles(ctx, sparks, {
    shape: "glow",
    blend: "add",
    alpha,
    size: params.head * 2,
    color: heads.core,
    opacity: heads.opacity,
  });
  if (heat > 0) {
    const flash = { size: params.head * 40 * shell.power, color: mixColors(shell.color, WHITE, heat), opacity: heat };
    drawParticles(ctx, { x: [shell.x], y: [shell.y], ...flash }, { shape: "glow", blend: "add" });
  }
}

/** Each tail is the spark's own motion run backwards, which saves keeping its past in the state. */
function drawTails(
  ctx: Context2D,
  shell: Shell,
  sparks: Sparks,
  age: number,
  { params, alpha, prepared: heads }: Frame,
): void {
  const steps = Math.min(age, params.tail * (shell.kind === "willow" ? 1.8 : 1));
  if (steps === 0) return;
  const rewinds = Array.from({ length: TAIL_PIECES + 1 }, (_, piece) =>
    rewind(1 - alpha + (steps * piece) / TAIL_PIECES, params),
  );
  const pen = new LightPen(ctx);
  const { x, y, vx, vy } = sparks;
  for (let i = 0; i < sparks.count; i++) {
    pen.setColor(heads.color[i]);
    for (let piece = 0; piece <= TAIL_PIECES; piece++) {
      const { travel, fall } = rewinds[piece];
      const left = 1 - piece / TAIL_PIECES;
      const pastX = x[i] - vx[i] * travel;
      const pastY = y[i] - vy[i] * travel + fall;
      const width = params.head * (0.4 + 0.6 * left);
      if (piece === 0) pen.moveTo(pastX, pastY, width, heads.opacity[i]);
      else pen.lineTo(pastX, pastY, width, heads.opacity[i] * left * left);
    }
  }
}

/** `steps` ago, a spark under the average gravity was at its position − velocity × `travel` + (0, `fall`). */
function rewind(steps: number, { drag, gravity }: Params): { travel: number; fall: number } {
  if (drag === 1) return { travel: steps, fall: (gravity * steps * (steps - 1)) / 4 };
  const travel = (drag ** -steps - 1) / (1 / drag - 1);
  return { travel, fall: (gravity / 2 / (1 - drag)) * (travel - steps) };
}
