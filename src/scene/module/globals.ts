import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { canvasGlobals } from "../../raster/globals.js";
import { resolveSettings } from "../../sim/settings.js";
import { assetsOf } from "../assets.js";
import { type DirectedView, deepestPlacement } from "../compose/framing.js";
import { defineLazily } from "../sandbox/outer-globals.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { EvaluationSpec } from "../scene-program.js";
import type { SceneSource } from "../source.js";
import { webCryptoFor } from "./outside/crypto.js";
import { fetchedBlobs, fetchFor, readAddress } from "./outside/file-system.js";
import type { SceneFiles } from "./outside/files.js";
import { processFor } from "./outside/process.js";
import type { Places } from "./places.js";

/** Output pixels to a stage unit. */
function outputScale(sandbox: Sandbox, spec: EvaluationSpec): number {
  const { width, height, params } = spec;
  if (!width || !height) return 1;
  // The top level may make a canvas before it has said how large its stage is, so another run of it is asked.
  const { host, scene } = sandbox.scene
    ? { host: sandbox, scene: sandbox.scene }
    : sandbox.evaluateAgain({ ...spec, width: undefined, height: undefined });
  const settings = host.supervise(
    () => "in its settings",
    () => resolveSettings(scene, params, host.name),
  );
  return deepestPlacement(settings, spec as EvaluationSpec & DirectedView).scaleX;
}

/** What the bundle has in place of a source file's `import.meta`, `__dirname` and `require.resolve`. */
function fileOf(filename: string) {
  const url = pathToFileURL(filename).href;
  const resolve = (id: string) => createRequire(filename).resolve(id);
  const resolveUrl = (id: string) => (id.startsWith(".") ? new URL(id, url) : pathToFileURL(resolve(id))).href;
  return { resolve, meta: { url, filename, dirname: dirname(filename), resolve: resolveUrl } };
}

/** Gives a sandbox the globals of Node and of a browser's canvas that a module may use. */
export function addModuleGlobals(
  sandbox: Sandbox,
  { source, spec, files, places }: { source: SceneSource; spec: EvaluationSpec; files: SceneFiles; places: Places },
): void {
  const { global } = sandbox;
  let scale: number | undefined;
  const canvas = canvasGlobals({
    canvasOptions() {
      scale ??= outputScale(sandbox, spec);
      return { scale, fonts: assetsOf(source).fonts };
    },
    readFile: (address) => readAddress(files, address),
    // Sooner than a timer, so that an image that the top level or prepare loads is there for the first frame.
    later: (callback) => global.queueMicrotask(callback),
    Promise: global.Promise,
    blobBytes: (value) => fetchedBlobs.get(value as object),
  });
  Object.assign(global, canvas, fetchFor(sandbox, files), {
    global,
    Buffer,
    setImmediate: (callback: () => void, ...values: []) => global.setTimeout(callback, 0, ...values),
    clearImmediate: global.clearTimeout,
    __motionsimFile: (name: string) => fileOf(files.resolve(name)),
  });
  defineLazily(global, "crypto", () => webCryptoFor(sandbox));
  defineLazily(global, "process", () =>
    processFor(sandbox, files.folder, () => places.caller()?.isInPackage === false),
  );
}
