import { type Context2D, fonts } from "motionsim";
import type { Formula } from "./formula.js";

/** Plain text, or a formula from `tex`. */
export type Label = string | Formula;

export interface LabelStyle {
  /** The font size, in stage units. Default 12. */
  size?: number;
  /** Default: the context's `fillStyle`. */
  color?: string;
  /** Which part of it is at `x`. Default `left`. */
  align?: "left" | "center" | "right";
  /** Default `fonts.label`. */
  font?: (size: number) => string;
}

/** TeX's letters are smaller for their size than those of the sans-serif beside them. */
const FORMULA_ENLARGEMENT = 1.15;

/** Draws a label with its middle at the height `y`, and leaves the context as it was. */
export function drawLabel(ctx: Context2D, label: Label, x: number, y: number, style: LabelStyle = {}): void {
  const { size = 12, color, align = "left", font = fonts.label } = style;
  if (typeof label === "object") {
    label.draw(ctx, x, y, { size: size * FORMULA_ENLARGEMENT, color, align, baseline: "middle" });
    return;
  }
  ctx.save();
  ctx.font = font(size);
  if (color) ctx.fillStyle = color;
  ctx.textAlign = align;
  ctx.textBaseline = "middle";
  ctx.fillText(label, x, y);
  ctx.restore();
}

/** A label's width in stage units. */
export function labelWidth(ctx: Context2D, label: Label, size: number, font = fonts.label): number {
  if (typeof label === "object") return label.measure(size * FORMULA_ENLARGEMENT).width;
  ctx.save();
  ctx.font = font(size);
  const { width } = ctx.measureText(label);
  ctx.restore();
  return width;
}
