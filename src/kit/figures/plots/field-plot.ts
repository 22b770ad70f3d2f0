import type { Context2D } from "motionsim";
import { labelWriter } from "../drawing/label.js";
import { Extent } from "../numerics/extent.js";
import type { Field } from "../numerics/field.js";
import { type AxisOptions, makeAxis, steadyRange } from "./axis.js";
import { type ColorMapSource, colorMap } from "./color-map.js";
import { fieldImage } from "./field-image.js";
import { drawTitle, drawUpright, type FrameOptions, frameOf, tickRoom, useTickFont } from "./frame.js";
import { Plot } from "./plot.js";

export interface FieldPlotOptions extends FrameOptions, Omit<AxisOptions, "log" | "wrap"> {
  /** Default `viridis`. */
  colors?: ColorMapSource;
  /** False leaves out the colour bar. */
  bar?: boolean;
  /** False draws each cell as a block. Default true. */
  smooth?: boolean;
}

/** Past this many pixels a cell, interpolating the colours looks the same as interpolating the values. */
const MOST_DETAIL = 4;
const BAR_STOPS = 32;

/**
 * Plots a field with square cells, as large as fits from the rectangle's top left, and its colour bar to the right.
 * `range`, `label` and the other options of an axis are the bar's. The plot that it returns is in columns and rows.
 */
export function plotField(ctx: Context2D, field: Field, options: FieldPlotOptions = {}): Plot {
  const frame = frameOf(ctx, options);
  const { x, y, width, height, fontSize, theme, pixels } = frame;
  const { title, label, bar = true, smooth = true } = options;
  const { columns, rows } = field;
  const colors = colorMap(options.colors);
  const top = y + (title ? 2.4 * fontSize : 0);
  const axis = makeAxis(options, (y + height - top) / (5 * fontSize), () => {
    const [low, high] = steadyRange([field.extent, new Extent(field.values)], options.zero);
    // The middle of a diverging map stands for 0.
    return options.colors === "diverging" ? [-Math.max(-low, high), Math.max(-low, high)] : [low, high];
  });
  const barRoom = bar ? 2 * fontSize + tickRoom(axis, fontSize) + (label ? 1.4 * fontSize : 0) : 0;
  const cell = Math.min((width - barRoom) / columns, (y + height - top) / rows);
  if (!(cell > 0)) throw new RangeError(`A plot of ${width} by ${height} has no room beside its colour bar`);
  const area = { x, y: top, width: cell * columns, height: cell * rows };
  const cells = (start: number, end: number) => makeAxis({ ticks: [] }, 0, () => [start - 0.5, end - 0.5]);
  const plot = new Plot(ctx, area, cells(0, columns), cells(rows, 0), theme, pixels);

  const detail = smooth ? Math.max(1, Math.min(MOST_DETAIL, Math.floor(cell * pixels.scale))) : 1;
  const image = fieldImage(field, axis.range, colors, detail) as unknown as CanvasImageSource;
  ctx.save();
  ctx.imageSmoothingEnabled = smooth;
  ctx.drawImage(image, area.x, area.y, area.width, area.height);
  if (title) drawTitle(ctx, title, frame);
  ctx.restore();
  if (!bar) return plot;

  const [left, bottom] = [x + area.width + fontSize, top + area.height];
  ctx.save();
  const gradient = ctx.createLinearGradient(0, bottom, 0, top);
  for (let stop = 0; stop <= BAR_STOPS; stop++) gradient.addColorStop(stop / BAR_STOPS, colors(stop / BAR_STOPS));
  ctx.fillStyle = gradient;
  ctx.fillRect(left, top, fontSize, area.height);
  useTickFont(ctx, 0.9 * fontSize, theme);
  ctx.textAlign = "left";
  for (const { value, text } of axis.ticks) {
    const level = bottom - area.height * axis.share(value);
    ctx.fillRect(left + fontSize, level - 0.035 * fontSize, 0.3 * fontSize, 0.07 * fontSize);
    ctx.fillText(
      text,
      left + 1.6 * fontSize,
      pixels.y(Math.max(top + 0.4 * fontSize, Math.min(bottom - 0.4 * fontSize, level))),
    );
  }
  if (label)
    drawUpright(
      ctx,
      labelWriter(ctx, fontSize),
      label,
      x + area.width + barRoom - 0.65 * fontSize,
      (top + bottom) / 2,
      frame,
    );
  ctx.restore();
  return plot;
}
