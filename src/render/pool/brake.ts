import { Tally } from "./task-progress.js";

/** How long workers get to stop by themselves, and to end their ffmpeg, before they are stopped by force. */
const GRACE_MS = 1000;

/** Stops some tasks, first by asking through their `tally` and then through their signal, `force`. */
export class Brake {
  readonly tally = new Tally();
  readonly #force = new AbortController();
  readonly force = this.#force.signal;
  #grace: NodeJS.Timeout | undefined;

  readonly apply = (): void => {
    this.tally.cancel();
    this.#grace ??= setTimeout(() => this.#force.abort(), GRACE_MS).unref();
  };
}
