// What `import ... from "motionsim/figures"` gives a scene. It is bundled into the scene and runs in its sandbox, so
// nothing here imports Node's modules, or the rest of src/ by any name but "motionsim".
export { type ArrowStyle, drawArrow } from "./drawing/arrow.js";
export { type Formula, type FormulaStyle, tex } from "./drawing/formula.js";
export { drawLabel, type Label, type LabelStyle } from "./drawing/label.js";
export type { Segment } from "./numerics/disc-walls.js";
export { type Disc, Discs, type DiscsOptions } from "./numerics/discs.js";
export { type Easing, ease } from "./numerics/ease.js";
export type { Range } from "./numerics/extent.js";
export { Field, type FieldOptions } from "./numerics/field.js";
export { type IntegratorOptions, type Numbers, type Rates, rk4, velocityVerlet } from "./numerics/integrators.js";
export { type Link, Linkage, type LinkageStepOptions, type LinkOptions, type Place } from "./numerics/linkage.js";
export { NeighborGrid, type Points } from "./numerics/neighbor-grid.js";
export { Noise } from "./numerics/noise.js";
export type { AxisOptions } from "./plots/axis.js";
export { type ColorMap, type ColorMapSource, colorMap } from "./plots/color-map.js";
export { type FieldPlotOptions, plotField } from "./plots/field-plot.js";
export { type FrameOptions, type PlotOptions, plotAxes } from "./plots/frame.js";
export { Histogram, type HistogramOptions, type HistogramPlotOptions, plotHistogram } from "./plots/histogram.js";
export { History } from "./plots/history.js";
export { type PhaseOptions, plotPhase, plotTimeSeries, type TimeSeriesOptions } from "./plots/lines.js";
export type { LineStyle, Plot, Rectangle } from "./plots/plot.js";
export { type Theme, themes } from "./plots/theme.js";
