import { ticks as evenTicks, nice } from "d3-array";
import { scaleLog } from "d3-scale";
import type { Label } from "../drawing/label.js";
import { type Extent, type Range, UPDATES_TO_GROW } from "../numerics/extent.js";

export interface AxisOptions {
  label?: Label;
  /** Default: round numbers around all that the data has ever been. */
  range?: Range;
  /** Whether a range that is found from the data includes 0. Default true. */
  zero?: boolean;
  /** Powers of ten, evenly spaced. Needs a `range`. */
  log?: boolean;
  /** Whether a value that leaves the `range` comes back at its other end, as an angle does. */
  wrap?: boolean;
  /** The values to mark, or about how many. Default: as many as fit. */
  ticks?: number | readonly number[];
  /** A tick's text. */
  format?(value: number): string;
}

export interface Axis {
  readonly range: Range;
  readonly wrap: boolean;
  readonly ticks: readonly { value: number; text: string }[];
  /** 0 at the start of the range and 1 at its end. */
  share(value: number): number;
  /** The inverse of `share`. */
  valueAt(share: number): number;
}

function roundRange([least, greatest]: Range, zero: boolean): Range {
  if (least > greatest || (least === 0 && greatest === 0)) return [0, 1];
  const [low, high] = zero ? [Math.min(least, 0), Math.max(greatest, 0)] : [least, greatest];
  // A constant, give or take its rounding errors.
  const margin = high - low > 1e-12 * Math.abs(high) ? 0 : Math.abs(high) / 10;
  return nice(low - margin, high + margin, 5);
}

/** The range of all the extents together, at one of their recent updates. */
function unionAt(extents: readonly Extent[], update: number): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const { recent } of extents) {
    low = Math.min(low, recent[update][0]);
    high = Math.max(high, recent[update][1]);
  }
  return [low, high];
}

/** A round range that holds all the extents. When they outgrow it, it glides to the next over a few updates. */
export function steadyRange(extents: readonly Extent[], zero = true): Range {
  const [first, last] = [unionAt(extents, 0), unionAt(extents, UPDATES_TO_GROW - 1)];
  if (first[0] === last[0] && first[1] === last[1]) return roundRange(last, zero);
  const goal = roundRange(last, zero);
  // Without data, or with a constant, the range was made up, and is nothing to glide from.
  const earlier = Array.from({ length: UPDATES_TO_GROW }, (_, update) => unionAt(extents, update))
    .filter(([low, high]) => low < high || (low === high && zero && high !== 0))
    .map((union) => roundRange(union, zero));
  const lag = (end: 0 | 1) => earlier.reduce((sum, range) => sum + range[end] - goal[end], 0) / UPDATES_TO_GROW;
  return [Math.min(goal[0] + lag(0), last[0]), Math.max(goal[1] + lag(1), last[1])];
}

const raised = (exponent: number) => String(exponent).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit] ?? "⁻");

/** Short text for a value of any size: 0.25, 3×10⁶. */
function shortText(value: number, isPlain: boolean): string {
  const rounded = Number(value.toPrecision(12));
  if (isPlain || value === 0) return String(rounded);
  const [digits, exponent] = rounded.toExponential().split("e");
  return `${digits === "1" ? "" : `${digits}×`}10${raised(Number(exponent))}`;
}

const linearScale = ([start, end]: Range) => ({
  share: (value: number) => (value - start) / (end - start),
  valueAt: (share: number) => start + share * (end - start),
  ticks: (count: number) => evenTicks(start, end, count),
});

function logScale(range: Range): ReturnType<typeof linearScale> {
  const scale = scaleLog().domain(range);
  // The scale offers more ticks than there is room for, and gives the spare ones no text.
  return {
    share: scale,
    valueAt: scale.invert,
    ticks: (count) => scale.ticks(count).filter(scale.tickFormat(count, "e")),
  };
}

/** Lays out an axis that has room for about `room` ticks. `found` gives its range if the options do not. */
export function makeAxis(options: AxisOptions, room: number, found: () => Range): Axis {
  const { log = false, wrap = false, ticks = Math.max(2, Math.round(room)) } = options;
  if ((log || wrap) && !options.range) throw new RangeError(`An axis with ${log ? "log" : "wrap"} needs a range`);
  const range = options.range ?? found();
  const [start, end] = range;
  if (!Number.isFinite(end - start) || start === end || (log && !(start > 0 && end > 0))) {
    throw new RangeError(`An axis needs a range of two different numbers${log ? " above 0" : ""}, not [${range}]`);
  }
  const scale = log ? logScale(range) : linearScale(range);
  const values = typeof ticks === "number" ? scale.ticks(ticks) : ticks;
  const sizes = range.map(Math.abs);
  const isPlain = Math.max(...sizes) < 1e5 && (log ? Math.min(...sizes) : Math.max(...sizes)) >= 1e-3;
  const isEven = isPlain && !log && typeof ticks === "number";
  // Evenly spaced ticks all have the decimals of their spacing: 0.0, 0.5, 1.0.
  const decimals = Math.max(0, Math.ceil(-Math.log10(Math.abs(values[1] - values[0])) - 1e-3));
  const {
    format = (value: number) => (isEven && decimals < 20 ? value.toFixed(decimals) : shortText(value, isPlain)),
  } = options;
  const { share, valueAt } = scale;
  return {
    range,
    wrap,
    share,
    valueAt,
    ticks: values
      .filter((value) => Math.abs(share(value) - 0.5) < 0.5 + 1e-9)
      .map((value) => ({ value, text: String(format(value)).replace(/^-/, "−") })),
  };
}
