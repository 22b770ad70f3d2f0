import type { ParamInfo } from "../../../../sim/params.js";

/** How the positions of a slider, from 0 to `steps`, map to a parameter's values. */
export interface SliderScale {
  steps: number;
  valueAt(position: number): number;
  positionOf(value: number): number;
}

const MOST_STEPS = 200;
/** The least part of the track that lies below the default, unless the default is the minimum. */
const ROOM_BELOW = 0.3;

/** Spans the parameter's range, or up to three times its default where that is open. */
export function sliderScale({ default: given, min, max, integer }: ParamInfo): SliderScale {
  const start = Number(given);
  const reach = 3 * Math.abs(start) || 1;
  const low = min ?? (start < 0 ? -reach : Math.min(0, (max ?? 1) - 1));
  const high = max ?? Math.max(start < 0 ? 0 : reach, low + 1);
  const span = high - low;
  // With 800 flakes out of a possible 50,000, an even track would have all useful values in its first few pixels.
  const power = start > low && start < high ? Math.max(1, Math.log((start - low) / span) / Math.log(ROOM_BELOW)) : 1;
  const steps = integer && power === 1 ? Math.max(1, Math.min(MOST_STEPS, span)) : MOST_STEPS;
  const exactAt = (position: number) => low + span * (position / steps) ** power;
  return {
    steps,
    valueAt(position) {
      if (position <= 0 || position >= steps || !span) return position <= 0 ? low : high;
      // As few digits as tell one position from the next.
      const exponent = Math.floor(Math.log10(exactAt(position) - exactAt(position - 1)));
      const unit = 10 ** Math.max(exponent, integer ? 0 : -9);
      const value = +(Math.round(exactAt(position) / unit) * unit).toPrecision(12);
      return Math.max(low, Math.min(high, value));
    },
    positionOf: (value) => Math.round(steps * Math.max(0, Math.min(1, (value - low) / span || 0)) ** (1 / power)),
  };
}
