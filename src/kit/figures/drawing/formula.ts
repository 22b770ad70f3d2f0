import { type Context2D, type TexOutlines, typesetTex } from "motionsim";

export interface FormulaStyle {
  /** The font size, in stage units. Default 20. */
  size?: number;
  /** Default: the context's `fillStyle`. */
  color?: string | CanvasGradient;
  /** Which part of it is at `x`. Default `left`. */
  align?: "left" | "center" | "right";
  /** Which part of it is at `y`. Default `alphabetic`, its baseline. */
  baseline?: "alphabetic" | "top" | "middle" | "bottom";
}

/** Outline units in an em. */
const EM = 1000;

/** Typeset TeX, which draws as paths and so is sharp at any size. */
export class Formula {
  readonly source: string;
  private readonly outlines: TexOutlines;

  constructor(source: string) {
    this.source = source;
    this.outlines = typesetTex(source);
  }

  /** Its width, and how far it reaches above and below its baseline, at a font size. */
  measure(size = 20): { width: number; ascent: number; descent: number } {
    const { width, ascent, descent } = this.outlines;
    return { width: (width * size) / EM, ascent: (ascent * size) / EM, descent: (descent * size) / EM };
  }

  draw(ctx: Context2D, x: number, y: number, style: FormulaStyle = {}): void {
    const { size = 20, color = ctx.fillStyle, align = "left", baseline = "alphabetic" } = style;
    const { width, ascent, descent } = this.measure(size);
    const left = x - { left: 0, center: width / 2, right: width }[align];
    const base = y + { alphabetic: 0, top: ascent, middle: (ascent - descent) / 2, bottom: -descent }[baseline];
    if (Number.isNaN(left + base)) {
      throw new RangeError(
        `Cannot place a formula at ${x}, ${y} with size ${size}, align ${align}, baseline ${baseline}`,
      );
    }
    // The paths are moved, not the context, so that a gradient stays where the scene put it.
    const scale = size / EM;
    const placed = (data: string) => {
      const path = new Path2D();
      path.addPath(new Path2D(data), { a: scale, b: 0, c: 0, d: scale, e: left, f: base });
      return path;
    };
    for (const shape of this.outlines.shapes) {
      ctx.save();
      if (shape.clip) ctx.clip(placed(shape.clip));
      ctx.fillStyle = ctx.strokeStyle = shape.color ?? color;
      if (shape.lineWidth) {
        ctx.lineWidth = shape.lineWidth * scale;
        ctx.setLineDash(shape.dashed ? [2 * shape.lineWidth * scale] : []);
        ctx.stroke(placed(shape.path));
      } else ctx.fill(placed(shape.path));
      ctx.restore();
    }
  }
}

/** Typesets TeX in display style. As a template tag it needs no doubled backslashes: tex`\frac{a}{b}`. */
export function tex(source: string | TemplateStringsArray, ...values: unknown[]): Formula {
  return new Formula(typeof source === "string" ? source : String.raw(source, ...values));
}
