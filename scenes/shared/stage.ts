export interface Size {
  width: number;
  height: number;
}

/** The parameters of a scene that is composed for a stage of any size. */
export const stageParams = ({ width, height }: Size) =>
  ({
    width: { default: width, min: 100, max: 3840, integer: true, help: "Stage width" },
    height: { default: height, min: 100, max: 3840, integer: true, help: "Stage height" },
  }) as const;

export const stagePresets = {
  wide: { width: 1280, height: 720 },
  square: { width: 720, height: 720 },
  vertical: { width: 720, height: 1280 },
};

/**
 * How a scene that was designed for the landscape stage `design` fills another. Its things are `zoom` times as large,
 * and `width` by `height` is the room that they then have: at least the design's area, and no side under its height.
 */
export function fitDesign(design: Size, { width, height }: Size): Size & { zoom: number } {
  const byArea = Math.sqrt((width * height) / (design.width * design.height));
  const zoom = Math.min(byArea, Math.min(width, height) / design.height);
  return { width: width / zoom, height: height / zoom, zoom };
}

/**
 * `params` with some values replaced. The rest are inherited and not copied, since copying would count as reading
 * them, and a script could then set, to no effect, one that only `init` uses.
 */
export const withValues = <Params extends object, Values extends object>(params: Params, values: Values) =>
  Object.setPrototypeOf(values, params) as Params & Values;
