import { promiseHooks } from "node:v8";
import { type Context, Script } from "node:vm";
import type { Inside } from "./inside/prelude.js";

/** A context with a microtask queue of its own empties it after each script. */
const emptyScript = new Script("");

/** The queue of the sandbox whose code is running on this thread. */
let active: PromiseQueue | undefined;
let isHooked = false;

/**
 * Runs a sandbox's promise callbacks on demand, and throws a rejection that nothing handled. Node would report that
 * only on a later turn of its own loop, when the step is long past, so V8's promise hooks are used to find it.
 */
export class PromiseQueue {
  readonly #context: Context;
  readonly #inside: Inside;
  /** The promise that each `then` or `await` waits for, by the promise that it made. */
  readonly #awaited = new WeakMap<object, object>();
  /** Promises that have settled, and whose result no callback has been given. */
  readonly #unheard = new Set<Promise<unknown>>();
  /** Whether a callback may be queued. Running an empty queue costs more than a light step does. */
  #hasWork = false;
  #isRunning = false;

  constructor(context: Context, inside: Inside) {
    this.#context = context;
    this.#inside = inside;
    if (!isHooked) PromiseQueue.#hook();
  }

  static #hook(): void {
    isHooked = true;
    promiseHooks.createHook({
      init(promise, parent) {
        if (!active) return;
        active.#hasWork = true;
        if (parent) active.#awaited.set(promise, parent);
      },
      settled(promise) {
        if (!active) return;
        active.#hasWork = true;
        if (active.#inside.isOwnPromise(promise)) active.#unheard.add(promise);
      },
      before(promise) {
        if (active) active.#unheard.delete(active.#awaited.get(promise) as Promise<unknown>);
      },
    });
  }

  /** Follows the promises of this sandbox during `work`. */
  follow<Result>(work: () => Result): Result {
    const outer = active;
    active = this;
    try {
      return work();
    } finally {
      active = outer;
    }
  }

  run(): void {
    if (!this.#hasWork || this.#isRunning) return;
    this.#isRunning = true;
    emptyScript.runInContext(this.#context);
    const outcomes = [...this.#unheard].map(this.#inside.watch);
    if (outcomes.length > 0) emptyScript.runInContext(this.#context);
    this.#unheard.clear();
    this.#hasWork = this.#isRunning = false;
    const rejection = outcomes.find(({ status }) => status === "rejected");
    if (rejection) throw rejection.value;
  }
}
