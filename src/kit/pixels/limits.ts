import { LIMITS } from "../../base/limits.js";

/** Refuses a bitmap whose sides are not whole numbers of pixels within the output's own limit. */
export function checkBitmapSize(kind: string, width: number, height: number): void {
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= LIMITS.side)) return;
  throw new RangeError(`${kind} needs whole sides of 1 to ${LIMITS.side} pixels, not ${width} by ${height}`);
}
