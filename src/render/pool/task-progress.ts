import { MotionsimError } from "../../base/errors.js";

const [FRAMES, CANCELLED] = [0, 1];

/** A count of finished frames and a request to stop, in memory that threads share, so that neither needs a message. */
export class Tally {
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

  get isCancelled(): boolean {
    return Atomics.load(this.#cells, CANCELLED) === 1;
  }

  throwIfCancelled(): void {
    if (this.isCancelled) throw new MotionsimError("Cancelled.");
  }
}
