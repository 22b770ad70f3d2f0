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

/** Writes labels in one font. */
export interface LabelWriter {
  /** In stage units. */
  width(label: Label): number;
  /** Draws a label with its middle at the height `y`. */
  write(label: Label, x: number, y: number, style: Pick<LabelStyle, "color" | "align">): void;
}

/**
 * Sets the context's font, which costs more than writing a word, for the labels that follow. The writer lasts until
 * the font changes, and the caller saves and restores the context.
 */
export function labelWriter(ctx: Context2D, size: number, font = fonts.label): LabelWriter {
  const formulaSize = size * FORMULA_ENLARGEMENT;
  ctx.font = font(size);
  ctx.textBaseline = "middle";
  return {
    width: (label) => (typeof label === "object" ? label.measure(formulaSize) : ctx.measureText(label)).width,
    write(label, x, y, { color, align = "left" }) {
      if (color) ctx.fillStyle = color;
      if (typeof label === "object") return label.draw(ctx, x, y, { size: formulaSize, align, baseline: "middle" });
      ctx.textAlign = align;
      ctx.fillText(label, x, y);
    },
  };
}

/** Draws a label with its middle at the height `y`, and leaves the context as it was. */
export function drawLabel(ctx: Context2D, label: Label, x: number, y: number, style: LabelStyle = {}): void {
  ctx.save();
  labelWriter(ctx, style.size ?? 12, style.font).write(label, x, y, style);
  ctx.restore();
}
