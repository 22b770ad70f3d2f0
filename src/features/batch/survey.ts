import type { RunContext } from "../../base/run-context.js";
import { type LoadedScene, loadScene } from "../../render/load-scene.js";
import { type Output, resolveOutput } from "../../render/recipe/resolve-output.js";
import type { RenderPool } from "../../render/render-pool.js";
import { type Entry, forEntry } from "../project/project.js";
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

/** Returns a function that gives an entry's scene, and loads each scene once. */
export function sceneLoader(
  folder: string,
  pool: RenderPool,
  { signal }: RunContext,
): (entry: Entry) => Promise<LoadedScene> {
  const scenes = new Map<string, Promise<LoadedScene>>();
  return ({ scene: name, options: { timeLimit } }) => {
    const scene = scenes.get(name) ?? loadScene(name, pool, { signal, timeLimit }, folder);
    scenes.set(name, scene);
    return scene;
  };
}

/** Judges an output by content. It draws no frame. */
export async function surveyOutput(
  request: OutputRequest,
  scene: Promise<LoadedScene>,
  { folder, lock }: { folder: string; lock: Lock },
): Promise<Survey> {
  const { entry, options, name } = request;
  const notices: string[] = [];
  return forEntry(entry, async () => {
    const output = await resolveOutput(await scene, options, folder, (notice) => notices.push(notice));
    const contents = await readContents(output.out, output.format);
    const reason = judge(inputsOf(output.recipe, options.maxSize), contents, lock.get(name));
    return { request, output, notices, contents, reason };
  });
}
