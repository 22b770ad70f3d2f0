import { type Context2D, type DrawContext, drawParticles, LightPen } from "motionsim";
import { drawBurst, type Looks } from "./burst.js";
import { horizonOf, type Params } from "./params.js";
import type { Shell, Show } from "./show.js";
import { drawGlints, drawMirrored } from "./water.js";

/** The length of a rocket's tail, in steps of its climb. */
const ROCKET_TAIL = 12;

export function drawShow(ctx: Context2D, show: Show, frame: DrawContext<Params, unknown, Looks>): void {
  const { params, alpha, time, prepared: looks } = frame;
  const blend = params.lanes && !params.scenery ? "normal" : "add";
  for (const { glow, left, width } of show.skies) {
    const placement = { x: left, width, height: horizonOf(params), alpha, blend } as const;
    glow.draw(ctx, placement);
    if (params.scenery) drawMirrored(ctx, params, () => glow.draw(ctx, placement));
  }
  if (params.head === 0) return;
  const pen = new LightPen(ctx);
  for (const { shell, sparks } of show.launchers) {
    if (!shell) continue;
    // A shell that burst at the end of this step is still climbing between the steps.
    const sinceBurst = (shell.phase === "burst" ? shell.age : 0) + alpha - 1;
    drawRocket(ctx, pen, shell, sinceBurst, params);
    if (sinceBurst <= 0) continue;
    drawBurst(ctx, pen, shell, sparks, looks, alpha, params);
    if (params.scenery) drawGlints(pen, sparks, looks, alpha, time, params);
  }
}

/** The climbing shell; after the burst, what is left of its tail. */
function drawRocket(ctx: Context2D, pen: LightPen, shell: Shell, sinceBurst: number, params: Params): void {
  const left = 1 - Math.max(0, sinceBurst) / ROCKET_TAIL;
  if (left <= 0) return;
  const y = shell.y - params.rise * Math.min(0, sinceBurst);
  pen.setColor(0xffc890);
  pen.moveTo(shell.x, y, params.head * 1.3 * left, left);
  pen.lineTo(shell.x, Math.min(horizonOf(params), y + params.rise * ROCKET_TAIL * left), params.head * 0.3, 0);
  if (sinceBurst > 0) return;
  drawParticles(ctx, { x: [shell.x], y: [y], size: params.head * 4, color: 0xffe8c8 }, { shape: "glow", blend: "add" });
}
