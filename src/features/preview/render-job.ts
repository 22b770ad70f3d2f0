import { lstatSync } from "node:fs";
import { messageOf, UsageError } from "../../base/errors.js";
import type { Progress } from "../../base/run-context.js";
import { FORMATS } from "../../encode/formats.js";
import type { Options } from "../../render/recipe/options.js";
import type { RenderStatus } from "./protocol.js";

const isTaken = (path: string) => !!lstatSync(path, { throwIfNoEntry: false });

/** One render that a page asked for. It goes to the first free name in out/, so it never replaces a file. */
export class RenderJob {
  status: RenderStatus;
  readonly #cancel = new AbortController();
  readonly #finished: Promise<void>;

  constructor(scene: string, stem: string, options: Options) {
    const name = (number: number) => `out/${stem}-${number}${FORMATS[options.format ?? "mp4"].extension}`;
    let number = 1;
    while (isTaken(name(number))) number++;
    this.status = { out: name(number), notices: [], state: "running", done: 0, total: 0 };
    this.#finished = this.#render(scene, options);
  }

  /** Resolves once nothing of it is left. */
  cancel(): Promise<void> {
    // After any other kind of error, finished parts would be kept for a `--resume`, which the preview does not offer.
    this.#cancel.abort(new UsageError("Cancelled."));
    return this.#finished;
  }

  async #render(scene: string, options: Options): Promise<void> {
    const { out, notices } = this.status;
    const { signal } = this.#cancel;
    const context = {
      signal,
      notify: (notice: string) => void notices.push(notice),
      onProgress: (progress: Progress) => void Object.assign(this.status, progress),
      accept() {
        if (isTaken(out)) throw new UsageError(`Another program has written ${out} meanwhile. Render again.`);
        return true;
      },
    };
    try {
      const { renderScene } = await import("../../render/render-scene.js");
      const { bytes } = await renderScene(scene, { ...options, out }, context);
      this.status = { out, notices, state: "done", bytes };
    } catch (error) {
      const end = signal.aborted
        ? { state: "cancelled" as const }
        : { state: "failed" as const, message: messageOf(error) };
      this.status = { out, notices: [], ...end };
    }
  }
}
