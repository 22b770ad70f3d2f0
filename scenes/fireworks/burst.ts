import { type Context2D, clamp, drawParticles, type LightPen, mixColors } from "motionsim";
import { horizonOf, type Params } from "./params.js";
import { type Sparks, WHITE } from "./shells.js";
import { brightnessAt, type Shell, sparkColor } from "./show.js";

/** The most steps of its path that one straight piece of a tail stands for. */
const PIECE_STEPS = 7;
/** Steps for which a burst flashes. */
const FLASH_STEPS = 6;
/** Steps before its end from which a glittering spark flickers. */
const GLITTER_STEPS = 30;
/** The height above the ground within which a spark fades out. */
const GROUND_FADE = 50;

/** Room for how each spark of one shell looks, filled again for each shell. */
export const createLooks = ({ sparks }: Params) => ({
  color: new Float64Array(sparks),
  opacity: new Float64Array(sparks),
  headColor: new Float64Array(sparks),
  headOpacity: new Float64Array(sparks),
});

export type Looks = ReturnType<typeof createLooks>;

/** Draws a shell's tails, heads and flash, and leaves the looks of its sparks in `looks`. */
export function drawBurst(
  ctx: Context2D,
  pen: LightPen,
  shell: Shell,
  sparks: Sparks,
  looks: Looks,
  alpha: number,
  params: Params,
): void {
  const age = shell.age + alpha - 1;
  const ground = horizonOf(params);
  // Young sparks lie on top of one another, and at full strength would add up to a white blot.
  const kindled = Math.min(1, 0.3 + age / 16);
  for (let i = 0; i < sparks.count; i++) {
    const life = sparks.life[i] - alpha;
    const brightness = brightnessAt(life) * clamp((ground - sparks.y[i]) / GROUND_FADE, 0, 1);
    const glitter = shell.glitters ? clamp(3 - (3 * life) / GLITTER_STEPS, 0, 1) : 0;
    const flicker = Math.abs(((life * (0.25 + 0.3 * sparks.twinkle[i])) % 2) - 1);
    looks.color[i] = sparkColor(sparks, i, life);
    looks.opacity[i] = brightness * brightness * kindled;
    looks.headColor[i] = mixColors(looks.color[i], WHITE, 0.55 * Math.max(brightness, glitter));
    looks.headOpacity[i] = kindled * Math.min(1, brightness * (1 + glitter * (4 * flicker * flicker - 1)));
  }
  drawTails(pen, shell, sparks, looks, age, params);
  const light = { shape: "glow", blend: "add", alpha } as const;
  drawParticles(ctx, sparks, { ...light, size: params.head * 2.1, color: looks.headColor, opacity: looks.headOpacity });
  const heat = 1 - age / FLASH_STEPS;
  if (heat <= 0) return;
  const flash = { size: params.head * 56 * shell.power, color: mixColors(shell.color, WHITE, heat), opacity: heat };
  drawParticles(ctx, { x: [shell.x], y: [shell.y], ...flash }, light);
}

/** `steps` after the burst, a spark under the average gravity is at its first velocity × `travel` + (0, `fall`). */
function flight(steps: number, { drag, gravity }: Params): { travel: number; fall: number } {
  if (drag === 1) return { travel: steps, fall: (gravity * steps * (steps + 1)) / 4 };
  const travel = (drag * (1 - drag ** steps)) / (1 - drag);
  return { travel, fall: (gravity * (steps - travel)) / (2 * (1 - drag)) };
}

/** A tail is the path from the burst to where the spark is now, worked out afresh, so state holds no history. */
function drawTails(pen: LightPen, shell: Shell, sparks: Sparks, looks: Looks, age: number, params: Params): void {
  const span = Math.min(age, params.tail * (shell.kind === "willow" ? 1.6 : 1));
  if (span === 0) return;
  const pieces = Math.ceil(span / PIECE_STEPS);
  const now = flight(shell.age, params);
  const points = Array.from({ length: pieces + 1 }, (_, piece) => {
    const back = Math.min(span, piece * PIECE_STEPS);
    const { travel, fall } = flight(age - back, params);
    const left = 1 - back / span;
    return { share: travel / now.travel, fall, width: params.head * (0.45 + 0.55 * left), fade: left };
  });
  for (let i = 0; i < sparks.count; i++) {
    const opacity = looks.opacity[i];
    if (opacity < 0.02) continue;
    const outX = sparks.x[i] - shell.x;
    const outY = sparks.y[i] - shell.y - now.fall;
    pen.setColor(looks.color[i]);
    for (let piece = 0; piece <= pieces; piece++) {
      const { share, fall, width, fade } = points[piece];
      const x = shell.x + outX * share;
      const y = shell.y + outY * share + fall;
      if (piece === 0) pen.moveTo(x, y, width, opacity);
      else pen.lineTo(x, y, width, opacity * fade);
    }
  }
}
