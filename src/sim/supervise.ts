import { createContext, Script } from "node:vm";
import { MotionsimError, messageOf, SceneError } from "../base/errors.js";
import type { SceneProgram } from "./sandbox.js";

// Only a script run by `vm` can be stopped on its own thread, so scene code is called from inside this one.
const trampoline = new Script("work()");
let trampolineScope: { work?: () => unknown } | undefined;

/**
 * Runs scene code. Whatever it throws, and running for over `timeLimit` seconds, becomes a `SceneError` that names
 * the place in the scene's source and `phase()`, such as "in step 55".
 */
export function supervise<Result>(
  program: SceneProgram,
  timeLimit: number,
  phase: () => string,
  work: () => Result,
): Result {
  try {
    if (timeLimit === Infinity) return work();
    trampolineScope ??= createContext({});
    trampolineScope.work = work;
    return trampoline.runInContext(trampolineScope, { timeout: Math.ceil(timeLimit * 1000), displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
      const advice = "If it is only slow, raise --time-limit.";
      const error = new SceneError(`${program.name} ran past the time limit of ${timeLimit} s ${phase()}. ${advice}`);
      throw Object.assign(error, { code: "OVER_LIMIT" });
    }
    if (error instanceof MotionsimError) throw error;
    const place = program.locate((error as Error | undefined)?.stack ?? "") ?? program.name;
    const kind = error instanceof Error && error.name !== "Error" ? `${error.name}: ` : "";
    throw new SceneError(`${place}, ${phase()}: ${kind}${messageOf(error)}`, { cause: error });
  }
}

/** Scene functions are synchronous: a promise would settle at a time that the simulation does not control. */
export function refusePromise<Result>(result: Result): Result {
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new Error("a scene's functions cannot be async");
}
