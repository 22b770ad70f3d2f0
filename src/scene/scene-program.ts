import type { ParamInfo } from "../sim/params.js";
import type { EvaluationSpec, Sandbox } from "./sandbox/sandbox.js";

export type { EvaluationSpec };

/** What a scene says of itself, as plain data. */
export interface SceneDescription {
  description: string;
  params: Record<string, ParamInfo>;
  presets: Record<string, Record<string, unknown>>;
}

/** A compiled module or page, ready to be evaluated any number of times on this thread. */
export interface SceneProgram {
  /** Runs the code in a new sandbox, and returns the scene. */
  evaluate(sandbox: Sandbox, spec: EvaluationSpec): unknown;
  /** `file:line:column` in the user's sources of the innermost frame of a stack trace, if it has one there. */
  locate(stack: string): string | undefined;
  /** Whether the scene's `step` runs the sandbox's timers and animation frames itself. */
  runsOwnTimers?: boolean;
  /** Describes the scene, where evaluating it with no parameters would not. Its source's hash is then final. */
  outline?(timeLimit: number | undefined): SceneDescription;
}
