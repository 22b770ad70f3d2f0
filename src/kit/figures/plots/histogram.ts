import { type Context2D, stateView } from "motionsim";
import { checkCount } from "../check.js";
import { Extent, type Range } from "../numerics/extent.js";
import { steadyRange } from "./axis.js";
import { drawFrame, type PlotOptions } from "./frame.js";
import type { Plot } from "./plot.js";

export interface HistogramOptions {
  /** What the bins span together. */
  range: Range;
  /** Default 30. */
  bins?: number;
  /** The share of its old height that a bar keeps at each update, from 0 up to 1. It calms the bars. Default 0. */
  smoothing?: number;
}

/** How values are spread over equal bins. Keep it in the state, and update it in `step`. */
export class Histogram {
  readonly range: Range;
  readonly smoothing: number;
  /** For each bin, its share of all the values divided by its width, to compare with a probability density. */
  readonly density: number[];
  /** The range of the bars' heights so far. */
  readonly extent = new Extent();
  private isEmpty = true;

  constructor({ range, bins = 30, smoothing = 0 }: HistogramOptions) {
    checkCount("A histogram's bins", bins, 10_000);
    if (!(Number.isFinite(range?.[1] - range?.[0]) && range[0] < range[1])) {
      throw new RangeError(`A histogram needs a range from low to high, such as [0, 10], not [${range}]`);
    }
    if (!(smoothing >= 0 && smoothing < 1)) throw new RangeError(`smoothing must be from 0 up to 1, not ${smoothing}`);
    this.range = [range[0], range[1]];
    this.smoothing = smoothing;
    this.density = new Array(bins).fill(0);
  }

  /** Counts these values in place of the last. One outside the range is in no bin, but is part of the whole. */
  update(values: ArrayLike<number>): this {
    const { density } = this;
    const [low, high] = this.range;
    const width = (high - low) / density.length;
    const counts = new Int32Array(density.length);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value >= low && value <= high) counts[Math.min(Math.floor((value - low) / width), counts.length - 1)]++;
    }
    const kept = this.isEmpty ? 0 : this.smoothing;
    for (const [bin, count] of counts.entries()) {
      density[bin] = kept * density[bin] + (count && ((1 - kept) * count) / (values.length * width));
    }
    this.isEmpty &&= values.length === 0;
    this.extent.update(density);
    return this;
  }

  [stateView]() {
    return { range: this.range, density: this.density };
  }
}

export interface HistogramPlotOptions extends PlotOptions {
  /** A probability density to draw over the bars. The vertical axis then fits the curve, and cuts off taller bars. */
  curve?(value: number): number;
  /** The colour of the bar that is centred on a value. */
  barColor?(value: number): string;
}

/** How far above a curve's peak the axis reaches at least, for the bars that stray over it. */
const CURVE_HEADROOM = 1.15;

/** Plots a histogram's bars. In `colors` and `legend` the bars come first and the curve second. */
export function plotHistogram(ctx: Context2D, histogram: Histogram, options: HistogramPlotOptions = {}): Plot {
  if (!histogram?.density)
    throw new TypeError("plotHistogram takes a Histogram: new Histogram({ range }).update(values)");
  const { range, density } = histogram;
  const { curve, barColor } = options;
  const valueAt = (bin: number) => range[0] + (bin * (range[1] - range[0])) / density.length;
  const heights = () =>
    curve ? new Extent(density.map((_, bin) => CURVE_HEADROOM * curve(valueAt(bin + 0.5)))) : histogram.extent;
  const plot = drawFrame(
    ctx,
    options,
    () => range,
    () => steadyRange([heights()]),
  );
  const { area, theme } = plot;
  const bottom = area.y + area.height;
  ctx.save();
  ctx.fillStyle = theme.colors[0];
  for (const [bin, height] of density.entries()) {
    const left = Math.max(area.x, plot.x(valueAt(bin)));
    const width = Math.min(area.x + area.width, plot.x(valueAt(bin + 1))) - left;
    const top = Math.max(area.y, plot.y(height));
    if (!(height > 0 && width > 0 && top < bottom)) continue;
    if (barColor) ctx.fillStyle = barColor(valueAt(bin + 0.5));
    ctx.fillRect(left + 0.08 * width, top, 0.84 * width, bottom - top);
  }
  ctx.restore();
  if (curve) plot.curve(curve, { color: theme.colors[1] ?? theme.text });
  return plot;
}
