import { type Context2D, fonts } from "motionsim";
import { checkFinite } from "../check.js";
import { type Label, type LabelWriter, labelWriter } from "../drawing/label.js";
import type { Range } from "../numerics/extent.js";
import { type Axis, type AxisOptions, makeAxis } from "./axis.js";
import { pixelGridOf } from "./pixel-grid.js";
import { Plot, type Rectangle } from "./plot.js";
import { type Theme, themeOf } from "./theme.js";

/** Where a plot is and how it looks. The rectangle, in stage units, holds its labels too; by default it is the stage. */
export interface FrameOptions extends Partial<Rectangle> {
  title?: Label;
  /** Default `dark`. */
  theme?: "dark" | "light" | Theme;
  /** Of the labels, in stage units. The margins grow with it. Default 10. */
  fontSize?: number;
}

export interface PlotOptions extends FrameOptions {
  xAxis?: AxisOptions;
  yAxis?: AxisOptions;
  /** In place of the theme's, for the lines or bars in turn. */
  colors?: readonly string[];
  /** Names for the colours in turn, or false for no legend. */
  legend?: readonly Label[] | false;
}

/** The width of a character of `fonts.figures`, as a share of its size. */
const DIGIT_WIDTH = 0.6;

/** The options' rectangle, theme and font size, with their defaults. */
export function frameOf(ctx: Context2D, options: FrameOptions) {
  const { fontSize = 10 } = options;
  const margin = 1.6 * fontSize;
  const {
    x = margin,
    y = margin,
    width = ctx.canvas.width - margin - x,
    height = ctx.canvas.height - margin - y,
  } = options;
  checkFinite("A plot", { x, y, width, height, fontSize });
  return { x, y, width, height, fontSize, theme: themeOf(options.theme), pixels: pixelGridOf(ctx) };
}

type Frame = ReturnType<typeof frameOf>;

/** Room for the text of ticks. It is four characters at least, so that a plot seldom shifts as its range grows. */
export const tickRoom = ({ ticks }: Axis, fontSize: number): number =>
  (Math.max(4, ...ticks.map(({ text }) => text.length)) + 1) * DIGIT_WIDTH * fontSize;

/** Sets the context up for the text of ticks. */
export function useTickFont(ctx: Context2D, fontSize: number, theme: Theme): void {
  ctx.font = fonts.figures(fontSize);
  ctx.fillStyle = theme.muted;
  ctx.textBaseline = "middle";
}

/** Draws the title, and returns its width. */
export function drawTitle(ctx: Context2D, title: Label, { x, y, fontSize, theme, pixels }: Frame): number {
  const writer = labelWriter(ctx, 1.15 * fontSize, fonts.title);
  writer.write(title, x, pixels.y(y + 0.7 * fontSize), { color: theme.text });
  return writer.width(title);
}

/** Draws a label that reads upwards, centred on a point. */
export function drawUpright(
  ctx: Context2D,
  writer: LabelWriter,
  label: Label,
  x: number,
  y: number,
  frame: Frame,
): void {
  ctx.save();
  ctx.transform(0, -1, 1, 0, frame.pixels.x(x), y);
  writer.write(label, 0, 0, { color: frame.theme.muted, align: "center" });
  ctx.restore();
}

/** Draws the legend beside the title or, where that is too narrow, in rows below it. Returns the height of both. */
function drawLegend(ctx: Context2D, writer: LabelWriter, frame: Frame, titleWidth: number, names: readonly Label[]) {
  const { x, y, width, fontSize, theme, pixels } = frame;
  if (!titleWidth && names.length === 0) return 0.6 * fontSize;
  const [swatch, gap] = [1.3 * fontSize, fontSize];
  const widths = names.map((name) => swatch + writer.width(name) + gap);
  const total = widths.reduce((sum, each) => sum + each, -gap);
  const fits = names.length === 0 || titleWidth + gap + total <= width;
  let [left, middle] = [fits ? x + width - total : x, y + (fits || !titleWidth ? 0.7 : 2.2) * fontSize];
  for (const [i, name] of names.entries()) {
    if (!fits && left > x && left + widths[i] - gap > x + width) [left, middle] = [x, middle + 1.4 * fontSize];
    ctx.fillStyle = theme.colors[i % theme.colors.length];
    ctx.fillRect(left, middle - 0.15 * fontSize, 0.9 * fontSize, 0.3 * fontSize);
    writer.write(name, left + swatch, pixels.y(middle), { color: theme.muted });
    left += widths[i];
  }
  return middle + 1.7 * fontSize - y;
}

/** Draws all of a plot but its data. `findX` and `findY` give the ranges that the options leave open. */
export function drawFrame(ctx: Context2D, options: PlotOptions, findX: () => Range, findY: () => Range): Plot {
  const frame = frameOf(ctx, options);
  const { x, y, width, height, fontSize, pixels } = frame;
  const { xAxis = {}, yAxis = {} } = options;
  const theme = { ...frame.theme, colors: options.colors ?? frame.theme.colors };
  ctx.save();
  const titleWidth = options.title ? drawTitle(ctx, options.title, frame) : 0;
  const writer = labelWriter(ctx, fontSize);
  const top = pixels.y(y + drawLegend(ctx, writer, { ...frame, theme }, titleWidth, options.legend || []));
  const bottom = pixels.y(y + height - (xAxis.label ? 3.2 : 1.7) * fontSize);
  const up = makeAxis(yAxis, (bottom - top) / (3 * fontSize), findY);
  const left = pixels.x(x + tickRoom(up, fontSize) + (yAxis.label ? 1.4 * fontSize : 0));
  const right = pixels.x(x + width - 0.6 * fontSize);
  if (right <= left || bottom <= top) {
    throw new RangeError(
      `A plot of ${width} by ${height} has no room inside its labels. Enlarge it, or lower its fontSize`,
    );
  }
  const across = makeAxis(xAxis, (right - left) / (6.5 * fontSize), findX);
  const plot = new Plot(ctx, { x: left, y: top, width: right - left, height: bottom - top }, across, up, theme, pixels);

  const rule = Math.max(1, Math.round(0.07 * fontSize * pixels.scale)) / pixels.scale;
  ctx.fillStyle = theme.grid;
  for (const { value } of across.ticks) ctx.fillRect(plot.x(value) - rule / 2, top, rule, bottom - top);
  for (const { value } of up.ticks) ctx.fillRect(left, pixels.y(plot.y(value) - rule / 2), right - left, rule);
  ctx.fillStyle = theme.axis;
  ctx.fillRect(left - rule, top, rule, bottom - top);
  ctx.fillRect(left - rule, bottom, right - left + rule, rule);

  const style = { color: theme.muted, align: "center" } as const;
  if (xAxis.label) writer.write(xAxis.label, (left + right) / 2, pixels.y(y + height - 0.7 * fontSize), style);
  if (yAxis.label) drawUpright(ctx, writer, yAxis.label, x + 0.65 * fontSize, (top + bottom) / 2, frame);
  useTickFont(ctx, 0.9 * fontSize, theme);
  ctx.textAlign = "right";
  for (const { value, text } of up.ticks) ctx.fillText(text, left - 0.5 * fontSize, pixels.y(plot.y(value)));
  ctx.textAlign = "center";
  for (const { value, text } of across.ticks) {
    const half = (text.length * DIGIT_WIDTH * 0.9 * fontSize) / 2;
    ctx.fillText(text, Math.min(plot.x(value), x + width - half), pixels.y(bottom + 1.05 * fontSize));
  }
  ctx.restore();
  return plot;
}

/** Draws empty axes, from 0 to 1 unless they have ranges, for a plot of your own. */
export function plotAxes(ctx: Context2D, options: PlotOptions = {}): Plot {
  const unit = (): Range => [0, 1];
  return drawFrame(ctx, options, unit, unit);
}
