import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const OWN_PROCESS = "motionsim's own process";

/** Lets this process's workers change V8's flags, which a library must not do to its caller. */
export const claimProcess = (): void => setEnvironmentData(OWN_PROCESS, true);

/**
 * Gives a worker the `gc` that frees copies of the canvas early. The flag is set only at its first use, because Node's
 * own modules load slowly after any change of flags.
 */
export function offerCollector(): void {
  if (!getEnvironmentData(OWN_PROCESS)) return;
  let collect: typeof gc;
  globalThis.gc ??= ((options: object) => {
    if (!collect) setFlagsFromString("--expose-gc");
    collect ??= runInNewContext("gc");
    collect?.(options);
  }) as typeof gc;
}
