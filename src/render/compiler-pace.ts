import { setFlagsFromString } from "node:v8";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const OWN_PROCESS = "motionsim's own process";

/** Lets this process's later threads change V8's flags, which a library must not do to its host. */
export const claimProcess = (): void => setEnvironmentData(OWN_PROCESS, true);

/**
 * Makes V8 wait six times as long before it optimises a function. Node 20 has no cheap compiler for code that is only
 * warm, such as most of a scene, and spent a seventh of a render on it. Node's built-in modules load slowly after any
 * change of flags, so this comes once the thread has started.
 */
export function paceCompiler(): void {
  if (getEnvironmentData(OWN_PROCESS) && process.versions.node.startsWith("20."))
    setFlagsFromString("--interrupt-budget=400000");
}
