import { messageOf, UsageError } from "../../base/errors.js";
import { type Pool, startPool } from "../../render/pool/pool.js";
import { SCENE_EXTENSION } from "../../scene/name.js";
import { type Fault, FILE_CHOICES, type FrameRequest, type Setup, type TabRequest } from "./protocol.js";
import { SceneWatcher } from "./scene-watcher.js";
import type { DrawReply, PreviewTasks, Task } from "./worker/preview-worker.js";

/** How long work that nobody wants any more may go on. Stopping it costs the thread, and the simulation on it. */
const GRACE_MS = 400;
/** Past this many threads, a new tab takes that of a tab that has rested for `REST_MS`. */
const USUAL_THREADS = 4;
const REST_MS = 5000;
const MOST_THREADS = 24;

interface Thread {
  pool: Pool<PreviewTasks>;
  /** None once its tab has closed. */
  tab: string | undefined;
  /** When it was last given work, in milliseconds. */
  used: number;
}

/** Runs a scene on a thread for each tab, so that no tab undoes another's steps or waits for its frames. */
export class SceneThreads {
  readonly #scene: string;
  readonly #timeLimit: number;
  readonly #watcher: SceneWatcher;
  readonly #threads: Thread[] = [];

  constructor(scene: string, timeLimit: number) {
    this.#scene = scene;
    this.#timeLimit = timeLimit;
    this.#watcher = new SceneWatcher(scene);
    // Before it has loaded, this is all that is known of its files.
    if (SCENE_EXTENSION.test(scene)) this.#watcher.watch([scene]);
  }

  get revision(): string {
    return this.#watcher.revision;
  }

  /** With `isStrict`, a parameter or preset that the scene lacks is a fault; otherwise it is left out. */
  async setUp(request: TabRequest, unwanted?: AbortSignal, isStrict = false): Promise<Setup> {
    this.#watcher.watch(FILE_CHOICES.flatMap((name) => (request.options[name] as string | undefined) ?? []));
    const reply = await this.#run(request, unwanted, (pool, task, stop) =>
      pool.run("setUp", { ...task, isStrict }, stop),
    );
    if (!reply) return unwanted?.aborted ? {} : this.setUp(request, unwanted, isStrict);
    if (!("files" in reply)) return reply;
    this.#watcher.watch(reply.files);
    return reply.setup;
  }

  async draw(request: FrameRequest, unwanted: AbortSignal): Promise<DrawReply> {
    const reply = await this.#run(request, unwanted, (pool, task, stop) =>
      pool.run("draw", { ...request, ...task }, stop),
    );
    return reply ?? { sendAgain: true };
  }

  /** Frees a tab's thread for the next tab, which after a reload finds its simulation where it was. */
  leave(tab: string): void {
    for (const thread of this.#threads) if (thread.tab === tab) thread.tab = undefined;
  }

  async close(): Promise<void> {
    this.#watcher.close();
    await Promise.all(this.#threads.map(({ pool }) => pool.close()));
  }

  #threadOf(tab: string): Thread {
    const threads = this.#threads.sort((a, b) => b.used - a.used);
    const resting = threads.slice(USUAL_THREADS - 1).findLast(({ used }) => performance.now() - used > REST_MS);
    let thread = threads.find((one) => one.tab === tab) ?? threads.find((one) => !one.tab) ?? resting;
    if (!thread) {
      if (threads.length >= MOST_THREADS) throw new UsageError(`Over ${MOST_THREADS} tabs are playing. Close some.`);
      thread = { pool: startPool<PreviewTasks>("preview-worker", { jobs: 1 }), tab, used: 0 };
      threads.push(thread);
    }
    return Object.assign(thread, { tab, used: performance.now() });
  }

  /** Gives undefined where the work was cut short, by a save or by `unwanted`. */
  async #run<Reply>(
    { tab, options }: TabRequest,
    unwanted: AbortSignal | undefined,
    work: (pool: Pool<PreviewTasks>, task: Task, stop: AbortSignal) => Promise<Reply>,
  ): Promise<Reply | { fault: Fault } | undefined> {
    const { pool } = this.#threadOf(tab);
    const { revision, outdated } = this.#watcher;
    const stop = new AbortController();
    const stopSoon = () => setTimeout(() => stop.abort(), GRACE_MS).unref();
    for (const signal of [outdated, unwanted]) signal?.addEventListener("abort", stopSoon);
    try {
      return await work(pool, { scene: this.#scene, revision, options, timeLimit: this.#timeLimit }, stop.signal);
    } catch (error) {
      // Tasks report a scene's errors as data, so this harmed the thread itself, and the pool starts another.
      return stop.signal.aborted ? undefined : { fault: { message: messageOf(error), during: "run" } };
    } finally {
      outdated.removeEventListener("abort", stopSoon);
    }
  }
}
