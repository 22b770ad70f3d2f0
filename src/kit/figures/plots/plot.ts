import type { Context2D } from "motionsim";
import type { Axis } from "./axis.js";
import type { PixelGrid } from "./pixel-grid.js";
import type { Theme } from "./theme.js";
import { traceLine } from "./trace.js";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface LineStyle {
  /** Default: the theme's first colour. */
  color?: string;
  /** Stage units. Default 1.5. */
  lineWidth?: number;
  dashed?: boolean;
}

/** Pixels by which a line may stray from its points. Most points of a smooth line can then be left out. */
const LINE_TOLERANCE = 0.3;

/** A small output may be a vector file, which is looked at enlarged, so lines are drawn for this scale at least. */
const LEAST_SCALE = 3;

/** Stage units. The canvas drops a whole path that has a point much farther out than this. */
const FARTHEST = 100_000;

/** Stage units between the points of a `curve`. */
const CURVE_SPACING = 2;

/** A plot that has been drawn, to draw more on in the units of its data. */
export class Plot {
  /** The rectangle within the axes, in stage units. */
  readonly area: Rectangle;
  readonly theme: Theme;
  private readonly ctx: Context2D;
  private readonly across: Axis;
  private readonly up: Axis;
  private readonly pixels: PixelGrid;

  constructor(ctx: Context2D, area: Rectangle, across: Axis, up: Axis, theme: Theme, pixels: PixelGrid) {
    this.pixels = pixels;
    this.ctx = ctx;
    this.area = area;
    this.across = across;
    this.up = up;
    this.theme = theme;
  }

  get xRange(): readonly [number, number] {
    return this.across.range;
  }

  get yRange(): readonly [number, number] {
    return this.up.range;
  }

  /** Where on the stage a value of the horizontal axis is. */
  x(value: number): number {
    return this.area.x + this.area.width * shareOf(this.across, value);
  }

  /** Where on the stage a value of the vertical axis is. */
  y(value: number): number {
    return this.area.y + this.area.height * (1 - shareOf(this.up, value));
  }

  /** Draws a line through points. It is cut off at the axes, and has a gap where a value is NaN. */
  line(xs: ArrayLike<number>, ys: ArrayLike<number>, style: LineStyle = {}): void {
    const { ctx, area, across, up, pixels } = this;
    const { color = this.theme.colors[0], lineWidth = 1.5, dashed = false } = style;
    if (xs.length !== ys.length) throw new RangeError(`A line got ${xs.length} values of x but ${ys.length} of y`);
    ctx.save();
    ctx.beginPath();
    const [top, bottom] = [pixels.y(area.y - lineWidth), pixels.y(area.y + area.height + lineWidth)];
    ctx.rect(area.x, top, area.width, bottom - top);
    ctx.clip();
    ctx.strokeStyle = color;
    ctx.lineWidth = lineWidth;
    ctx.lineJoin = "bevel";
    ctx.setLineDash(dashed ? [3 * lineWidth, 2.5 * lineWidth] : []);
    ctx.beginPath();
    const tolerance = LINE_TOLERANCE / Math.max(pixels.scale, LEAST_SCALE);
    let [runX, runY]: number[][] = [[], []];
    for (let i = 0; i < xs.length; i++) {
      const x = this.x(xs[i]);
      const y = this.y(ys[i]);
      const isGap = !Number.isFinite(x + y);
      const hasWrapped =
        (across.wrap && Math.abs(x - runX[runX.length - 1]) > area.width / 2) ||
        (up.wrap && Math.abs(y - runY[runY.length - 1]) > area.height / 2);
      if (isGap || hasWrapped) {
        traceLine(ctx, runX, runY, tolerance);
        [runX, runY] = [[], []];
      }
      if (isGap) continue;
      runX.push(Math.max(-FARTHEST, Math.min(FARTHEST, x)));
      runY.push(Math.max(-FARTHEST, Math.min(FARTHEST, y)));
    }
    traceLine(ctx, runX, runY, tolerance);
    ctx.stroke();
    ctx.restore();
  }

  /** Draws the graph of a function across the whole plot. */
  curve(height: (x: number) => number, style?: LineStyle): void {
    const count = Math.ceil(this.area.width / CURVE_SPACING);
    const xs = Array.from({ length: count + 1 }, (_, i) => this.across.valueAt(i / count));
    this.line(
      xs,
      xs.map((x) => height(x)),
      style,
    );
  }

  /** Draws a dot, if its centre is within the axes. */
  dot(x: number, y: number, { color = this.theme.colors[0], radius = 2.5 } = {}): void {
    const { ctx } = this;
    const isInside = (axis: Axis, value: number) => Math.abs(shareOf(axis, value) - 0.5) < 0.5 + 1e-9;
    if (!isInside(this.across, x) || !isInside(this.up, y)) return;
    ctx.save();
    ctx.fillStyle = color;
    ctx.beginPath();
    ctx.arc(this.x(x), this.y(y), radius, 0, 2 * Math.PI);
    ctx.fill();
    ctx.restore();
  }
}

function shareOf(axis: Axis, value: number): number {
  const share = axis.share(value);
  return axis.wrap && (share < 0 || share > 1) ? share - Math.floor(share) : share;
}
