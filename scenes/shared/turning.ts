import { figure } from "./figure.js";

/** The parameter for a steady turn. */
export const speedParam = (degrees: number) =>
  ({ default: degrees, min: -45, max: 45, help: "Degrees turned each step, clockwise" }) as const;

/** Seconds that a whole turn takes. A turn slower than one an hour is no use as a loop, and has none. */
export function turnPeriod({ speed }: { speed: number }): number | undefined {
  const seconds = 360 / Math.abs(speed) / figure.rate;
  return seconds <= 3600 ? seconds : undefined;
}
