import { forEntry } from "../project/project.js";
import { type Job, resolveJob } from "../render/resolve-job.js";
import { type LoadedScene, loadScene } from "../render/scene-source.js";
import { type Contents, inputsOf, readContents } from "./digests.js";
import type { Output } from "./expand.js";
import type { Lock, LockRecord } from "./lock.js";
import type { Reason } from "./outcome.js";

/** An output, how to make it, and how it stands. */
export interface Survey {
  output: Output;
  job: Job;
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
export function surveyor(folder: string, lock: Lock): (output: Output) => Promise<Survey> {
  const scenes = new Map<string, Promise<LoadedScene>>();
  return async (output) => {
    const { entry, options, name } = output;
    const scene = scenes.get(entry.scene) ?? loadScene(entry.scene, folder, options.timeLimit);
    scenes.set(entry.scene, scene);
    const notices: string[] = [];
    const job = await forEntry(entry, async () =>
      resolveJob(await scene, options, folder, (notice) => notices.push(notice)),
    );
    const contents = await readContents(job.out, job.recipe.encoding.format);
    return {
      output,
      job,
      notices,
      contents,
      reason: judge(inputsOf(job.recipe, options.maxSize), contents, lock.get(name)),
    };
  };
}
