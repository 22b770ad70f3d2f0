import { MotionsimError } from "../../base/errors.js";
import type { Notify } from "../../base/run-context.js";
import { formatSeconds } from "../../base/units.js";

/** Seconds to wait for a first worker; and, once there has been one, for the server or a worker to come back. */
const FIRST_WAIT = 5;
const LATER_WAIT = 30;

/** Watches that a queue can make progress. It tells of trouble at once, and throws when that has lasted too long. */
export class QueueWatchdog {
  readonly #server: string;
  readonly #wait: number | undefined;
  readonly #notify: Notify | undefined;
  #hadWorkers = false;
  #trouble: { kind: string; since: number } | undefined;

  constructor(server: string, wait?: number, notify?: Notify) {
    this.#server = server;
    this.#wait = wait;
    this.#notify = notify;
  }

  serverAway(cause: string): void {
    this.#endure(`Lost the queue at ${this.#server}`, `The last attempt gave: ${cause}`);
  }

  sawWorkers(count: number): void {
    if (count) [this.#hadWorkers, this.#trouble] = [true, undefined];
    else
      this.#endure(
        `The queue at ${this.#server} has no workers`,
        'Start some with "motionsim worker", or raise --wait.',
      );
  }

  #endure(kind: string, detail: string): void {
    const wait = this.#wait ?? (this.#hadWorkers ? LATER_WAIT : FIRST_WAIT);
    if (this.#trouble?.kind !== kind) {
      this.#notify?.(`${kind}; waiting up to ${formatSeconds(wait)}.`);
      this.#trouble = { kind, since: performance.now() };
    }
    if (performance.now() - this.#trouble.since > wait * 1000) throw new MotionsimError(`${kind}. ${detail}`);
  }
}
