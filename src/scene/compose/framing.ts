import type { Placement } from "../../raster/context/stage.js";
import { fitStage } from "../../raster/placement.js";
import type { InputEvent } from "../../sim/input.js";
import type { Params } from "../../sim/params.js";
import type { Fps, Rectangle as Region } from "../../sim/timeline.js";

export interface Size {
  width: number;
  height: number;
}

/** One simulation of a labelled grid. */
export interface Panel {
  label: string;
  seed: string;
  params: Params;
}

/** The output that a scene is drawn for. */
export interface View {
  /** Pixels. */
  width: number;
  height: number;
  transparent: boolean;
  /** The part of the stage that is shown, until the input script shows another. Default: all of it. */
  view?: Region;
  /** Fills the output, and cuts off what does not fit. By default there are bars. */
  fit?: "cover";
  caption?: string;
  panels?: readonly Panel[];
}

/** A view with what else of a render decides how it is drawn. */
export interface DirectedView extends View {
  /** The input script, for the views that it moves to. */
  input?: readonly InputEvent[] | null;
  /** For the trails of an embedded scene. */
  fps: Fps;
}

/** A size in pixels, and where a stage lies on it. */
export interface Framing extends Size {
  placement: Placement;
}

const viewEvents = ({ input }: DirectedView) => (input ?? []).filter((event) => "view" in event);

/** Whether the view glides. Otherwise the stage's edges can lie on whole pixels, which would make a glide judder. */
export const viewGlides = (output: DirectedView): boolean => viewEvents(output).some(({ over }) => over);

/** Where a stage lies on an output that shows `region` of it. */
export function placeStage(
  stage: Size,
  { width, height, fit }: Size & Pick<View, "fit">,
  region: Region | undefined,
  glides = false,
): Placement {
  if (!region && !fit) return fitStage(stage, width, height);
  const [x, y, across, down] = region ?? [0, 0, stage.width, stage.height];
  const scale = Math.max(width / across, height / down);
  const shown = fit
    ? { scaleX: scale, scaleY: scale, left: (width - across * scale) / 2, top: (height - down * scale) / 2 }
    : fitStage({ width: across, height: down }, width, height);
  const { scaleX, scaleY, left, top } = shown;
  const window = { left, top, right: left + across * scaleX, bottom: top + down * scaleY };
  const placement = { ...sizeOf(stage), scaleX, scaleY, left: left - x * scaleX, top: top - y * scaleY, window };
  if (glides) return placement;
  // Rounding the size up leaves no hairline where the region reaches the stage's far edge.
  const whole = (side: number, factor: number) => Math.ceil(side * factor - 1e-6) / side;
  return {
    ...placement,
    scaleX: whole(stage.width, scaleX),
    scaleY: whole(stage.height, scaleY),
    left: Math.round(placement.left) + 0,
    top: Math.round(placement.top) + 0,
  };
}

const sizeOf = ({ width, height }: Size): Size => ({ width, height });

/** The placement of an output's deepest zoom. Whatever is drawn once and shown later is made at its scale. */
export function deepestPlacement(stage: Size, output: DirectedView): Placement {
  const glides = viewGlides(output);
  return viewEvents(output).reduce(
    (deepest, { view }) => {
      const placement = placeStage(stage, output, view === "stage" ? undefined : view, glides);
      return placement.scaleX > deepest.scaleX ? placement : deepest;
    },
    placeStage(stage, output, output.view, glides),
  );
}

/** The same placement, as seen from a canvas whose top left corner lies at `x`, `y`. */
export function shiftPlacement(placement: Placement, x: number, y: number): Placement {
  const { left, top, window } = placement;
  const moved = window && {
    window: { left: window.left - x, top: window.top - y, right: window.right - x, bottom: window.bottom - y },
  };
  return { ...placement, left: left - x, top: top - y, ...moved };
}
