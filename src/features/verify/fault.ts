import { inspect } from "node:util";
import { DRAW_ADVICE, NAN_ADVICE } from "../../scene/guard/advice.js";
import { firstDifference } from "../../sim/state/inspect.js";

/** The first thing that `verify` found wrong. */
export interface Fault {
  /**
   * - `state`: two runs have different states.
   * - `draw`: `draw` changed the state, or keeps something from frame to frame.
   * - `pixels`: two runs draw one state differently.
   * - `nan`: the state holds a NaN.
   */
  kind: "state" | "draw" | "pixels" | "nan";
  /** The state's tick, as in `trace`: the number of steps taken since frame 0. */
  tick: number;
  /** The step that made that state, as `step` itself counts; null for the state that the run begins with. */
  step: number | null;
  frame?: number;
  path?: string;
  /** The two values at `path`, as text. */
  values?: [string, string];
}

export const stepBefore = (tick: number): number | null => (tick > 0 ? tick - 1 : null);

const show = (value: unknown) =>
  inspect(value, { depth: 0, maxArrayLength: 4, maxStringLength: 80, breakLength: Infinity });

/** The fault for two copies of a state whose hashes differ. */
export function stateFault(first: unknown, second: unknown, tick: number): Fault {
  const found = firstDifference(first, second);
  const values = found && ([show(found.before), show(found.after)] as [string, string]);
  return { kind: "state", tick, step: stepBefore(tick), path: found?.path ?? "state", values };
}

/** The runs of `verify`, in the order that their faults are reported. */
export type RunName = "twice" | "drawn" | "spread" | "backward";

const OUTSIDE = "outside the scene's own global scope";
const CARRIED = "a variable at module level, or in what prepare returned";

const BETWEEN: Record<RunName, string> = {
  twice: "two runs",
  drawn: "a run that is never drawn and one that is",
  spread: "one worker and several",
  backward: "frames drawn in order and out of order",
};

/** What is wrong and where to look, for a person. */
export function describeFault({ kind, tick, step, frame, path, values }: Fault, run: RunName): string {
  const maker = step === null ? "as the run begins" : `after step ${step}${step < 0 ? " (warm-up)" : ""}`;
  const when = `at tick ${tick}, ${maker}`;
  if (kind === "nan") return `${path} is NaN ${when}.\n${NAN_ADVICE}`;
  if (kind === "draw") {
    const change = values ? ` from ${values[0]} to ${values[1]}` : "";
    return `draw changed ${path}${change} at frame ${frame} (step ${tick}).\nFrames are drawn in any order. ${DRAW_ADVICE}`;
  }
  if (kind === "pixels") {
    const advice = `Look in draw for what it keeps from frame to frame (${CARRIED}), and move that into step, or set persist: true.`;
    return `The pixels of frame ${frame} (step ${tick}) differ between ${BETWEEN[run]}, though the state is the same.\n${advice}`;
  }
  const advice =
    run === "drawn"
      ? `Look for something that draw writes and step reads, such as a variable at module level.`
      : `Look in init and step for values from ${OUTSIDE}.`;
  return `${path} differs between ${BETWEEN[run]} ${when}${values ? `: ${values[0]} against ${values[1]}` : ""}.\n${advice}`;
}
