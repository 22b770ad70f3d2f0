import { type Context2D, type LightPen, lerp } from "motionsim";
import type { Looks } from "./burst.js";
import { horizonOf, type Params } from "./params.js";
import type { Sparks } from "./shells.js";

/** The distance between the crests that catch the light. */
export const RIPPLE = 3;

/** How much flatter than the sky its image in the water is: the upper sky just reaches the bottom of the stage. */
const squashOf = (params: Params): number => (1.1 * (params.height - horizonOf(params))) / horizonOf(params);

/** Runs `draw` upside down, flattened and dimmed, below the horizon. */
export function drawMirrored(ctx: Context2D, params: Params, draw: () => void): void {
  const [horizon, squash] = [horizonOf(params), squashOf(params)];
  ctx.save();
  ctx.transform(1, 0, 0, -squash, 0, horizon * (1 + squash));
  ctx.globalAlpha = 0.6;
  draw();
  ctx.restore();
}

/** Sparks glint on the crests of the ripples, as short level dashes that sway. */
export function drawGlints(
  pen: LightPen,
  sparks: Sparks,
  looks: Looks,
  alpha: number,
  time: number,
  params: Params,
): void {
  const [horizon, squash] = [horizonOf(params), squashOf(params)];
  for (let i = 0; i < sparks.count; i++) {
    if (sparks.twinkle[i] > 0.6) continue;
    const depth = ((horizon - lerp(sparks.previousY[i], sparks.y[i], alpha)) * squash) / RIPPLE;
    const crest = Math.round(depth);
    // Nothing at the midpoint between two crests, so a glint never jumps from one to the next.
    const opacity = 0.6 * looks.headOpacity[i] * (1 - 2 * Math.abs(depth - crest));
    const sway = Math.abs(((crest * 0.618 + time * 0.6) % 2) - 1) - 0.5;
    const x = lerp(sparks.previousX[i], sparks.x[i], alpha) + sway * crest * 0.8;
    const y = horizon + crest * RIPPLE;
    const reach = 5 + crest * 0.45;
    pen.setColor(looks.color[i]);
    pen.moveTo(x - reach, y, 1, 0);
    pen.lineTo(x, y, 1.2, opacity);
    pen.lineTo(x + reach, y, 1, 0);
  }
}
