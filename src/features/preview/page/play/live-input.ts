import { type InputEvent, isPlayEvent } from "../../../../sim/input.js";
import type { LiveInputUpdate } from "../../protocol.js";

export type Point = readonly [x: number, y: number];

const round = ([x, y]: Point): Point => [Math.round(10 * x) / 10 + 0, Math.round(10 * y) / 10 + 0];

/** One live play. It turns what the player's hands do into input events, step by step, so that a replay is exact. */
export class LiveInput {
  readonly id: string = crypto.randomUUID();
  readonly events: InputEvent[];
  /** Steps a second. */
  readonly rate: number;
  readonly held = new Set<string>();
  /** Where the player's pointer is now, in stage units. */
  pointer: Point;
  /** Keys pressed since the last step, which the scene must see even if they are already released. */
  readonly #tapped = new Set<string>();
  readonly #buttonChanges: ("down" | "up")[] = [];
  #isDown = false;
  #placed: Point;
  #tick = 0;
  #sent = 0;

  /** The play keeps the `directions` of the script that it replaces. */
  constructor(rate: number, pointer: Point, directions: readonly InputEvent[] = []) {
    this.rate = rate;
    this.pointer = this.#placed = round(pointer);
    // A script's first placing also holds in the warm-up, so it must be known before the simulation starts.
    this.events = [...directions, { at: 0, pointer: this.#placed }];
  }

  /** A play that has ended, from its events. */
  static of(rate: number, events: readonly InputEvent[]): LiveInput {
    return Object.assign(new LiveInput(rate, [0, 0]), { events });
  }

  /** The events that direct the clip. */
  get directions(): InputEvent[] {
    return this.events.filter((event) => !isPlayEvent(event));
  }

  setKey(key: string, isDown: boolean): void {
    if (isDown) for (const keys of [this.held, this.#tapped]) keys.add(key);
    else this.held.delete(key);
  }

  setButton(isDown: boolean): void {
    if (isDown !== this.#isDown) this.#buttonChanges.push(isDown ? "down" : "up");
    this.#isDown = isDown;
  }

  /** Writes the events of every step before `tick`. */
  advanceTo(tick: number): void {
    for (; this.#tick < tick; this.#tick++) {
      const at = this.#tick / this.rate;
      // Spread over the steps of a skipped frame, a movement keeps its speed, which a throw depends on.
      const [[x, y], [toX, toY], steps] = [this.#placed, this.pointer, tick - this.#tick];
      const pointer = round([x + (toX - x) / steps, y + (toY - y) / steps]);
      if (pointer[0] !== x || pointer[1] !== y) this.events.push({ at, pointer });
      this.#placed = pointer;
      const button = this.#buttonChanges.shift();
      if (button) this.events.push({ at, button });
      for (const key of new Set([...this.held, ...this.#tapped])) this.events.push({ at, key, for: 1 / this.rate });
      this.#tapped.clear();
    }
  }

  /** The events that the server has not had yet. */
  update(): LiveInputUpdate {
    const from = this.#sent;
    this.#sent = this.events.length;
    return { id: this.id, from, events: this.events.slice(from) };
  }

  /** Makes the next update hold every event. */
  sendAgain(): void {
    this.#sent = 0;
  }
}
