// The plots of a History.
import type { Context2D } from "motionsim";
import { steadyRange } from "./axis.js";
import { drawFrame, type PlotOptions } from "./frame.js";
import type { History } from "./history.js";
import type { Plot } from "./plot.js";

export interface LinePlotOptions extends PlotOptions {
  /** The frame's `alpha`, which keeps the plot smooth between steps. Default 1. */
  alpha?: number;
  /** Stage units. Default 1.5. */
  lineWidth?: number;
}

export interface TimeSeriesOptions extends LinePlotOptions {
  /** The quantities to draw. Default: all. */
  names?: readonly string[];
}

export interface PhaseOptions extends LinePlotOptions {
  /** The quantities on the horizontal and the vertical axis. Default: the first two. */
  names?: readonly [across: string, up: string];
}

/** Draws the lines, and over them a dot at the newest point of each. */
function drawLines(plot: Plot, lines: (readonly [xs: number[], ys: number[]])[], lineWidth = 1.5): Plot {
  const colorOf = (i: number) => plot.theme.colors[i % plot.theme.colors.length];
  for (const [i, [xs, ys]] of lines.entries()) plot.line(xs, ys, { color: colorOf(i), lineWidth });
  for (const [i, [xs, ys]] of lines.entries()) {
    plot.dot(xs[xs.length - 1], ys[ys.length - 1], { color: colorOf(i), radius: 1 + lineWidth });
  }
  return plot;
}

const rangeFor = (histories: readonly History[], names: readonly string[], zero?: boolean) =>
  steadyRange(
    histories.flatMap(({ extents }) => names.flatMap((name) => extents[name] ?? [])),
    zero,
  );

/** Plots quantities against time. It fills from the left, and scrolls once the history is full. */
export function plotTimeSeries(ctx: Context2D, history: History, options: TimeSeriesOptions = {}): Plot {
  const { names = Object.keys(history.values), alpha } = options;
  const times = history.at(undefined, alpha);
  const lines = names.map((name) => [times, history.at(name, alpha)] as const);
  // The first sample is often a step after 0, and the axis should still begin at its tick for 0.
  const first = times[0] > history.seconds / 20 || times[0] < 0 ? times[0] : 0;
  const start = Math.max(first, (times.at(-1) ?? 0) - history.seconds);
  const plot = drawFrame(
    ctx,
    { legend: names, ...options, xAxis: { label: "time (s)", ...options.xAxis } },
    () => [start, start + history.seconds],
    () => rangeFor([history], names, options.yAxis?.zero),
  );
  return drawLines(plot, lines, options.lineWidth);
}

/** Plots one quantity against another, with a line for each history. */
export function plotPhase(ctx: Context2D, source: History | readonly History[], options: PhaseOptions = {}): Plot {
  const histories = [source].flat();
  const [across = "", up = ""] = options.names ?? Object.keys(histories[0]?.values ?? {});
  if (across && !up) throw new RangeError(`A phase portrait needs two quantities, and has only ${across}`);
  const lines = histories.map((history) => [history.at(across, options.alpha), history.at(up, options.alpha)] as const);
  const plot = drawFrame(
    ctx,
    { ...options, xAxis: { label: across || " ", ...options.xAxis }, yAxis: { label: up || " ", ...options.yAxis } },
    () => rangeFor(histories, [across], options.xAxis?.zero),
    () => rangeFor(histories, [up], options.yAxis?.zero),
  );
  return drawLines(plot, lines, options.lineWidth);
}
