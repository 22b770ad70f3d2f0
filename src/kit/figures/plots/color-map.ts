import {
  interpolateCividis,
  interpolateInferno,
  interpolateMagma,
  interpolatePlasma,
  interpolateRdBu,
  interpolateTurbo,
  interpolateViridis,
} from "d3-scale-chromatic";
import { type Color, mixColors, rgb, toColor } from "motionsim";

const NAMED = {
  viridis: interpolateViridis,
  magma: interpolateMagma,
  inferno: interpolateInferno,
  plasma: interpolatePlasma,
  cividis: interpolateCividis,
  turbo: interpolateTurbo,
  diverging: (share: number) => interpolateRdBu(1 - share),
};

/** A map by name, or colours that are evenly spaced from the lowest value to the highest. */
export type ColorMapSource =
  "viridis" | "magma" | "inferno" | "plasma" | "cividis" | "turbo" | "diverging" | readonly Color[];

/** Colours for the numbers from 0 to 1. Numbers outside get the colour of the nearer end. */
export interface ColorMap {
  /** As `#rrggbb`, for the canvas. */
  (share: number): string;
  /** As 0xRRGGBB, for particles and pixel layers. */
  packed(share: number): number;
}

/** d3 gives some maps as `#rrggbb` and others as `rgb(r, g, b)`. */
function parse(color: string): number {
  if (color.startsWith("#")) return toColor(color);
  const [red, green, blue] = color.slice(4, -1).split(",").map(Number);
  return rgb(red, green, blue);
}

export function colorMap(source: ColorMapSource = "viridis"): ColorMap {
  if (typeof source === "string" ? !Object.hasOwn(NAMED, source) : !(source.length > 1)) {
    const names = Object.keys(NAMED).join(", ");
    throw new RangeError(
      `A colour map is a list of two or more colours, or one of ${names}; not ${JSON.stringify(source)}`,
    );
  }
  const stops = typeof source === "string" ? [] : source.map(toColor);
  const packed = (value: number) => {
    const share = value > 0 ? Math.min(value, 1) : 0;
    if (typeof source === "string") return parse(NAMED[source](share));
    const stop = Math.min(Math.floor(share * (stops.length - 1)), stops.length - 2);
    return mixColors(stops[stop], stops[stop + 1], share * (stops.length - 1) - stop);
  };
  return Object.assign((share: number) => `#${packed(share).toString(16).padStart(6, "0")}`, { packed });
}
