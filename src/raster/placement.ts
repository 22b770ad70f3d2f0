import type { Bounds, Placement } from "./context/stage.js";

export interface Size {
  width: number;
  height: number;
}

/** Fits a stage into `width` by `height` pixels, in the centre. */
export function fitStage(stage: Size, width: number, height: number): Placement {
  const scale = Math.min(width / stage.width, height / stage.height);
  // Rounding a size to even numbers leaves up to two pixels over; stretching by that is better than a hairline bar.
  const cover = (wanted: number, room: number) => (room - wanted < 2 ? room : Math.max(1, Math.round(wanted)));
  const [coveredX, coveredY] = [cover(stage.width * scale, width), cover(stage.height * scale, height)];
  return {
    width: stage.width,
    height: stage.height,
    scaleX: coveredX / stage.width,
    scaleY: coveredY / stage.height,
    left: (width - coveredX) >> 1,
    top: (height - coveredY) >> 1,
  };
}

/** The whole pixels of a canvas that show a stage. */
export function visibleBounds({ width, height, scaleX, scaleY, left, top, window }: Placement, canvas: Size): Bounds {
  const within = (at: number, side: number, from = 0, to = side) =>
    Math.round(Math.min(Math.max(0, Math.min(Math.max(at, from), to)), side));
  const across = (x: number) => within(x, canvas.width, window?.left, window?.right);
  const down = (y: number) => within(y, canvas.height, window?.top, window?.bottom);
  return {
    left: across(left),
    top: down(top),
    right: across(left + width * scaleX),
    bottom: down(top + height * scaleY),
  };
}

/** The parts of a canvas that lie around some bounds. */
export const barsAround = ({ left, top, right, bottom }: Bounds, { width, height }: Size): Bounds[] =>
  [
    { left: 0, top: 0, right: width, bottom: top },
    { left: 0, top: bottom, right: width, bottom: height },
    { left: 0, top, right: left, bottom },
    { left: right, top, right: width, bottom },
  ].filter((bar) => bar.left < bar.right && bar.top < bar.bottom);

/** Whether a stage covers a canvas from corner to corner. */
export const fillsCanvas = ({ width, height, scaleX, scaleY, left, top }: Placement, canvas: Size): boolean =>
  Math.abs(left) + Math.abs(top) + Math.abs(width * scaleX - canvas.width) + Math.abs(height * scaleY - canvas.height) <
  0.01;
