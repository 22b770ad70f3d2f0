import { unwatchFile, watchFile } from "node:fs";
import { resolve, sep } from "node:path";
import { messageOf } from "../../base/errors.js";
import { startPool } from "../../render/pool/pool.js";
import type { GivenOptions } from "../../render/recipe/options.js";
import { isScenePath } from "../../scene/name.js";
import type { DrawReply, PreviewTasks, SetupReply, Task } from "./preview-worker.js";
import type { Fault, FrameRequest, Setup } from "./protocol.js";

/** Polling, unlike change events, survives editors that replace a file, and folders mounted into a container. */
const POLL_MS = 100;
/** How long work on an outdated scene may go on before its thread is stopped. */
const GRACE_MS = 300;

const startThread = () => startPool<PreviewTasks>("preview-worker", { jobs: 1 });

/** Runs a scene on a thread of its own, and loads it again when its files change. */
export class SceneHost {
  /** Hears that a file of the scene was saved. */
  onChange: () => void = () => {};
  readonly #scene: string;
  readonly #timeLimit: number;
  readonly #watched = new Set<string>();
  #thread = startThread();
  #revision = 0;
  #closed = false;
  #outdated = new AbortController();

  constructor(scene: string, timeLimit: number) {
    this.#scene = scene;
    this.#timeLimit = timeLimit;
    if (isScenePath(scene)) this.#watch([resolve(scene.trim())]);
  }

  async setUp(options: GivenOptions): Promise<Setup> {
    if (typeof options.input === "string") this.#watch([resolve(options.input)]);
    const reply = await this.#run(options, (task, signal) => this.#thread.run("setUp", task, signal));
    if (!reply) return this.setUp(options);
    const { files = [], ...setup }: SetupReply = reply;
    this.#watch(files);
    return setup;
  }

  async draw(options: GivenOptions, { frame, liveInput, hash }: FrameRequest): Promise<DrawReply> {
    const work = (task: Task, signal: AbortSignal) =>
      this.#thread.run("draw", { ...task, frame, liveInput, hash }, signal);
    return (await this.#run(options, work)) ?? { sendAgain: true };
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const file of this.#watched) unwatchFile(file, this.#changed);
    await this.#thread.close();
  }

  /** Gives undefined where a save cut the work short. */
  async #run<Reply>(
    options: GivenOptions,
    work: (task: Task, signal: AbortSignal) => Promise<Reply>,
  ): Promise<Reply | { fault: Fault } | undefined> {
    const [thread, { signal }] = [this.#thread, this.#outdated];
    try {
      return await work({ scene: this.#scene, revision: this.#revision, options, timeLimit: this.#timeLimit }, signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      // Tasks report a scene's errors as data, so this harmed the thread itself, as running out of memory does.
      if (thread === this.#thread && !this.#closed) {
        this.#thread = startThread();
        await thread.close();
      }
      return { fault: { message: messageOf(error), during: "run" } };
    }
  }

  #watch(files: string[]): void {
    for (const file of files) {
      if (this.#watched.has(file) || (this.#watched.size && file.includes(`${sep}node_modules${sep}`))) continue;
      this.#watched.add(file);
      watchFile(file, { interval: POLL_MS }, this.#changed);
    }
  }

  readonly #changed = (): void => {
    const outdated = this.#outdated;
    setTimeout(() => outdated.abort(), GRACE_MS).unref();
    this.#outdated = new AbortController();
    this.#revision++;
    this.onChange();
  };
}
