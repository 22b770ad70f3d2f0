import { type LoadedScene, loadScene } from "../../render/load-scene.js";
import { type Output, resolveOutput } from "../../render/recipe/resolve-output.js";
import type { RenderPool } from "../../render/render-pool.js";
import { forEntry } from "../project/project.js";
import { type Contents, inputsOf, readContents } from "./digests.js";
import type { OutputRequest } from "./expand.js";
import type { Lock, LockRecord } from "./lock.js";
import type { Reason } from "./outcome.js";

/** An output, how to make it, and how it stands. */
export interface Survey {
  request: OutputRequest;
  output: Output;
  notices: string[];
  /** What is on disk now. */
  contents: Contents | undefined;
  /** Undefined if it is current. */
  reason: Reason | undefined;
}

function judge(inputs: ReturnType<typeof inputsOf>, contents?: Contents, record?: LockRecord): Reason | undefined {
  if (!contents) return "missing";
  if (!record) return "not in the lock file";
  if (contents.digest !== record.file) return "file altered";
  if (inputs.scene !== record.scene) return "scene changed";
  // A new version may build its recipes differently, so it comes before the options.
  if (inputs.motionsim !== record.motionsim) return "new version";
  return inputs.options === record.options ? undefined : "options changed";
}

/** Returns a function that judges an output by content. It loads each scene once, and draws nothing. */
export function surveyor(
  folder: string,
  lock: Lock,
  pool: RenderPool,
  signal?: AbortSignal,
): (request: OutputRequest) => Promise<Survey> {
  const scenes = new Map<string, Promise<LoadedScene>>();
  return async (request) => {
    const { entry, options, name } = request;
    const scene =
      scenes.get(entry.scene) ?? loadScene(entry.scene, pool, { signal, timeLimit: options.timeLimit }, folder);
    scenes.set(entry.scene, scene);
    const notices: string[] = [];
    const output = await forEntry(entry, async () =>
      resolveOutput(await scene, options, folder, (notice) => notices.push(notice)),
    );
    const contents = await readContents(output.out, output.recipe.encoding.format);
    return {
      request,
      output,
      notices,
      contents,
      reason: judge(inputsOf(output.recipe, options.maxSize), contents, lock.get(name)),
    };
  };
}
