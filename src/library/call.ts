import { fileURLToPath } from "node:url";
import { MotionsimError, matchName, UsageError } from "../base/errors.js";
import type { RunContext } from "../base/run-context.js";
import { kebabCase, OPTION_NAMES, type Options, parseOptions } from "../render/recipe/options.js";
import type { CommonOptions } from "./types.js";

/** The checked arguments of one call. */
export interface Call<Own = unknown> extends RunContext {
  /** A built-in name or a path. */
  scene: string;
  options: Options;
  /** The options that only this function has, unchecked. */
  own: Own;
}

function sceneArgument(caller: string, scene: unknown): string {
  if (scene instanceof URL || (typeof scene === "string" && scene.startsWith("file:"))) {
    if (new URL(scene).protocol === "file:") return fileURLToPath(scene);
    throw new UsageError(`A scene's URL must begin with file:, and ${scene} does not.`);
  }
  if (typeof scene === "string") return scene;
  if (typeof scene !== "object" || scene === null) {
    throw new UsageError(`${caller} needs a built-in scene's name, a path or a file URL, not ${String(scene)}.`);
  }
  throw new UsageError(
    `${caller} cannot run an imported scene object, because each run bundles the scene's file and evaluates it afresh. ` +
      `Name the file, and pass the import's type: ${caller}<typeof scene>(new URL("./scene.ts", import.meta.url), options)`,
  );
}

/** Checks the arguments of the function `caller`, whose options are `names`. */
export function readCall<Own = unknown>(
  caller: string,
  scene: unknown,
  given: unknown,
  names: readonly string[],
): Call<Own> {
  const name = sceneArgument(caller, scene);
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new UsageError(`The options of ${caller} must be an object, not ${JSON.stringify(given)}.`);
  }
  const shared: Record<string, unknown> = {};
  const own: Record<string, unknown> = {};
  for (const [typed, value] of Object.entries(given).filter(([, value]) => value !== undefined)) {
    const key = matchName(`option of ${caller}`, typed, [...names, "signal", "onProgress", "onNotice"]);
    if (/^on[A-Z]/.test(key) && typeof value !== "function") throw new UsageError(`${key} must be a function.`);
    if (key === "signal" && !(value instanceof AbortSignal)) throw new UsageError("signal must be an AbortSignal.");
    if ((OPTION_NAMES as string[]).includes(key)) shared[typed] = value;
    else own[key] = value;
  }
  const { signal, onProgress, onNotice } = own as Pick<CommonOptions, "signal" | "onProgress" | "onNotice">;
  const options = parseOptions(shared);
  signal?.throwIfAborted();
  const relay = onNotice && ((message: string) => onNotice(withoutFlags(message)));
  return { scene: name, options, own: own as Own, signal, onProgress, notify: relay, timeLimit: options.timeLimit };
}

/** Messages are written for the command line; a caller knows `--max-size` as `maxSize`. */
const withoutFlags = (message: string): string =>
  message.replace(
    /(?<=^|\s)--([a-z-]+)/g,
    (flag, name) => OPTION_NAMES.find((option) => kebabCase(option) === name) ?? flag,
  );

/** Throws an error again, with options named as the caller writes them. */
export function rethrow(error: unknown): never {
  if (error instanceof MotionsimError) {
    const message = withoutFlags(error.message);
    error.stack = error.stack?.replace(error.message, () => message);
    error.message = message;
  }
  throw error;
}
