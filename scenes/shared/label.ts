import type { Context2D } from "motionsim";
import { fonts, palette } from "./palette.js";

export interface LabelStyle {
  font?: string;
  color?: string;
  align?: CanvasTextAlign;
}

/** Writes one line of text, centred vertically on `y`. */
export function label(ctx: Context2D, text: string, x: number, y: number, style: LabelStyle = {}): void {
  ctx.font = style.font ?? fonts.label(12);
  ctx.fillStyle = style.color ?? palette.muted;
  ctx.textAlign = style.align ?? "left";
  ctx.textBaseline = "middle";
  ctx.fillText(text, x, y);
}
