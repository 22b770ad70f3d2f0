import { inspect } from "node:util";
import { createContext, Script } from "node:vm";
import { MotionsimError, SceneError } from "../../base/errors.js";

export interface SupervisorOptions {
  /** The scene's name, for messages. */
  name: string;
  /** Seconds that one call into the scene may take. */
  timeLimit: number;
  /** `file:line:column` in the user's sources of the innermost frame of a stack trace, if it has one there. */
  locate(stack: string): string | undefined;
}

// Only a script run by `vm` can be stopped on its own thread, so scene code is called from inside this one.
const trampoline = new Script("work()");
let trampolineScope: { work?: () => unknown } | undefined;

/** Errors made in a sandbox are no instances of this realm's `Error`, and a scene may throw anything. */
function describe(thrown: unknown): string {
  const { name = "Error", message } = Object(thrown) as Partial<Error>;
  if (typeof message !== "string") return typeof thrown === "string" ? thrown : inspect(thrown, { depth: 1 });
  return name === "Error" ? message : `${name}: ${message}`;
}

/** Runs scene code. Whatever it throws, and running for too long, becomes a `SceneError` that says where and when. */
export class Supervisor {
  readonly #options: SupervisorOptions;
  /** What the scene is doing, such as "in step 55". Undefined while none of its code runs. */
  #phase: (() => string) | undefined;

  constructor(options: SupervisorOptions) {
    this.#options = options;
  }

  /** A call from inside another shares its time limit. */
  run<Result>(phase: () => string, work: () => Result): Result {
    const { name, timeLimit, locate } = this.#options;
    const outer = this.#phase;
    this.#phase = phase;
    try {
      if (outer || timeLimit === Infinity) return work();
      trampolineScope ??= createContext({});
      trampolineScope.work = work;
      return trampoline.runInContext(trampolineScope, { timeout: Math.ceil(timeLimit * 1000), displayErrors: false });
    } catch (error) {
      // The time limit stops code without running its `finally` blocks, so this is still the innermost phase.
      const when = this.#phase();
      if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
        const advice = "If it is only slow, raise --time-limit.";
        const error = new SceneError(`${name} ran past the time limit of ${timeLimit} s ${when}. ${advice}`);
        throw Object.assign(error, { code: "OVER_LIMIT" });
      }
      if (error instanceof MotionsimError) throw error;
      const place = locate(String((error as Error | undefined)?.stack)) ?? name;
      throw new SceneError(`${place}, ${when}: ${describe(error)}`, { cause: error });
    } finally {
      this.#phase = outer;
      if (!outer && trampolineScope) trampolineScope.work = undefined;
    }
  }
}
