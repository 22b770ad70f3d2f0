import { describeFailure, UsageError } from "../base/errors.js";

class Interrupted extends Error {}

let interruption: AbortSignal | undefined;

/** Aborts on Ctrl-C or a request to terminate, so that work can stop cleanly. A second signal exits at once. */
export function interruptSignal(): AbortSignal {
  if (interruption) return interruption;
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => (controller.signal.aborted ? process.exit(130) : controller.abort(new Interrupted())));
  }
  interruption = controller.signal;
  return interruption;
}

/** Prints why a command failed, and returns its exit code. */
export function reportFailure(error: unknown): number {
  if (interruption?.aborted) {
    process.stderr.write("Interrupted.\n");
    return 130;
  }
  // Whoever was reading our output, such as `head`, has all that it wants.
  if ((error as NodeJS.ErrnoException).code === "EPIPE") return 0;
  process.stderr.write(`error: ${describeFailure(error)}\n`);
  return error instanceof UsageError ? 2 : 1;
}
