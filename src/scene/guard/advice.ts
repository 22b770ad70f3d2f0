export const DRAW_ADVICE =
  "Change things only in step, or set persist: true to draw every step in order on a canvas that is kept.";

export const NAN_ADVICE =
  "Look for a mistyped name, 0 / 0, the root of a negative number, or a field that init does not set.";
