import type { Sandbox } from "../../sandbox/sandbox.js";
import { ADVICE, refuse } from "./refuse.js";

/** What packages ask to learn where they run. Each gets these answers on every machine. */
const MACHINE = { argv: ["node", "scene"], execArgv: [], platform: "linux", arch: "x64", pid: 1 };

/**
 * A scene's `process`. Its own code is refused what a package is given a fixed answer to: whoever wrote
 * `process.env.SPEED` expects it to work. `isOwnCall` says whether the user's own code is asking.
 */
export function processFor({ global, ambient }: Sandbox, folder: string, isOwnCall: () => boolean): object {
  const stream = { isTTY: false, write: (text: string) => process.stderr.write(text) };
  const nanoseconds = () => Math.round(ambient.seconds * 1e9);
  const hrtime = ([seconds, nanos] = [0, 0]) => {
    const since = nanoseconds() - seconds * 1e9 - nanos;
    return [Math.floor(since / 1e9), since - Math.floor(since / 1e9) * 1e9];
  };
  const checked = (what: string) => isOwnCall() && refuse(what, ADVICE.value);
  const env = new Proxy(
    {},
    {
      get(variables, name) {
        if (typeof name === "string" && name !== "NODE_ENV" && !(name in variables)) checked(`process.env.${name}`);
        return Reflect.get(variables, name);
      },
    },
  );
  const fixed: Record<string | symbol, unknown> = {
    [Symbol.toStringTag]: "process",
    env,
    version: "v20.19.0",
    versions: { node: "20.19.0" },
    release: { name: "node" },
    stdout: stream,
    stderr: stream,
    cwd: () => folder,
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
    uptime: () => ambient.seconds,
    nextTick: (callback: (...values: unknown[]) => void, ...values: unknown[]) =>
      global.queueMicrotask(() => callback(...values)),
    exit: () => {
      throw new Error("a scene cannot call process.exit. Throw an error to stop, or set duration to end sooner.");
    },
  };
  for (const name of ["on", "once", "off", "removeListener", "emitWarning"]) fixed[name] = () => fixed;
  for (const name of ["memoryUsage", "cpuUsage", "resourceUsage", "chdir", "kill", "abort", "binding", "dlopen"]) {
    fixed[name] = () => refuse(`process.${name}`, ADVICE.other);
  }
  for (const [name, value] of Object.entries(MACHINE)) {
    Object.defineProperty(fixed, name, { enumerable: true, get: () => checked(`process.${name}`) || value });
  }
  return fixed;
}
