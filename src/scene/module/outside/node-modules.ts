import { createRequire, isBuiltin } from "node:module";
import * as path from "node:path";
import { requirePackage } from "../../../base/package.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { NO_ADDONS } from "../bundle/plugins.js";
import { nodeCryptoFor } from "./crypto.js";
import { fileSystemFor } from "./file-system.js";
import type { SceneFiles } from "./files.js";
import { ADVICE, pick, refusingModule } from "./refuse.js";

/** Node's modules that compute, and take nothing from the machine. */
const PURE = /^(assert|buffer|events|path\/\w+|punycode|querystring|stream|string_decoder|url|util|zlib)(\/|$)/;

/** A scene's `require`, for what its bundle leaves out. `given` holds the modules that are not Node's. */
export function requireFor(sandbox: Sandbox, files: SceneFiles, given: Record<string, () => unknown>) {
  const { global } = sandbox;
  const refusing = (name: string, allowed: object, advice = ADVICE.other) =>
    refusingModule(name, requirePackage(`node:${name}`), allowed, advice);
  const wait = (delay?: number, value?: unknown) =>
    new global.Promise((resolve) => global.setTimeout(resolve, delay, value));
  // Node's own would make promises that never settle in the sandbox.
  const promisify =
    (call: (...values: unknown[]) => void) =>
    (...values: unknown[]) =>
      call === global.setTimeout
        ? wait(...(values as [number]))
        : new global.Promise((resolve, reject) =>
            call(...values, (error: unknown, result: unknown) => (error ? reject(error) : resolve(result))),
          );
  const addon = (name: string): never => {
    throw new Error(`${name} ${NO_ADDONS}`);
  };
  const requireAt = (file: string) =>
    Object.assign((id: string) => require(id, file), pick(createRequire(file), "resolve"));
  const makers: Record<string, () => unknown> = {
    ...given,
    "motionsim:addon-loader": () => addon("a package that this scene imports"),
    console: () => global.console,
    process: () => global.process,
    crypto: () => nodeCryptoFor(sandbox),
    fs: () => fileSystemFor(sandbox, files),
    "fs/promises": () => (require("node:fs") as { promises: object }).promises,
    path: () => ({ ...path, resolve: (...parts: string[]) => path.resolve(files.folder, ...parts) }),
    perf_hooks: () => refusing("perf_hooks", { performance: global.performance }),
    timers: () =>
      pick(global, "setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"),
    "timers/promises": () =>
      refusing("timers/promises", { setTimeout: wait, setImmediate: (value: unknown) => wait(0, value) }),
    module: () => refusing("module", { createRequire: (file: string) => requireAt(files.resolve(file)) }),
    os: () => refusing("os", { EOL: "\n", endianness: () => "LE" }, ADVICE.value),
    util: () => ({ ...requirePackage("node:util"), promisify }),
    tty: () => refusing("tty", { isatty: () => false }),
  };

  const made = new Map<string, unknown>();
  function require(id: string, from?: string): unknown {
    const name = id.replace(/^node:/, "");
    if (made.has(name)) return made.get(name);
    if (Object.hasOwn(makers, name)) made.set(name, makers[name]());
    else if (isBuiltin(id)) made.set(name, PURE.test(name) ? requirePackage(id) : refusing(name, {}));
    else if (id.endsWith(".node")) addon(path.basename(id));
    else if (id.endsWith(".json") && from) return global.JSON.parse(`${files.read(createRequire(from).resolve(id))}`);
    else {
      const advice = "Import it by a name that is written out, so that it is bundled with the scene, or install it.";
      throw Object.assign(new Error(`cannot load "${id}" as the scene runs. ${advice}`), { code: "MODULE_NOT_FOUND" });
    }
    return made.get(name);
  }
  return (id: string) => require(id);
}
