import { MotionsimError } from "../../base/errors.js";

const [FRAMES, CANCELLED] = [0, 1];
/** How long workers get to stop by themselves, and to end their ffmpeg, before they are stopped by force. */
const GRACE_MS = 1000;

/** A count of finished frames and a request to stop, in memory that threads share, so that neither needs a message. */
export class TaskProgress {
  readonly memory: SharedArrayBuffer;
  readonly #cells: Int32Array;

  constructor(memory = new SharedArrayBuffer(8)) {
    this.memory = memory;
    this.#cells = new Int32Array(memory);
  }

  get frames(): number {
    return Atomics.load(this.#cells, FRAMES);
  }

  add(frames: number): void {
    Atomics.add(this.#cells, FRAMES, frames);
  }

  cancel(): void {
    Atomics.store(this.#cells, CANCELLED, 1);
  }

  /** Cancels once `signal` aborts. The signal that it returns aborts a little later, for tasks that did not stop. */
  cancelOn(signal?: AbortSignal): AbortSignal {
    const force = new AbortController();
    signal?.addEventListener("abort", () => {
      this.cancel();
      setTimeout(() => force.abort(), GRACE_MS).unref();
    });
    return force.signal;
  }

  get isCancelled(): boolean {
    return Atomics.load(this.#cells, CANCELLED) === 1;
  }

  throwIfCancelled(): void {
    if (this.isCancelled) throw new MotionsimError("Cancelled.");
  }
}
