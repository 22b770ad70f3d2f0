import { canonicalKey } from "./keys.js";
import type { Params } from "./params.js";

/** In stage units. */
export type Rectangle = readonly [x: number, y: number, width: number, height: number];

export type Ease = "linear" | "in" | "out" | "in-out";

/** When a value starts to change, how many seconds that takes, and along what curve. */
export interface Change {
  at: number;
  over?: number;
  ease?: Ease;
}

/** What a player does. Times are rounded to the nearest step. */
export type PlayEvent =
  | { at: number; pointer: readonly [x: number, y: number]; over?: number }
  | { at: number; button: "down" | "up" }
  | { at: number; key: string; for: number };

/** What a director does. The view "stage" is all of the stage. */
export type DirectingEvent =
  | (Change & { set: Params })
  | (Change & { speed: number })
  | (Change & { view: Rectangle | "stage" })
  | { at: number; caption: string; for?: number };

/** One event of an input script. Times are the simulation's seconds from frame 0. */
export type InputEvent = PlayEvent | DirectingEvent;

export const isPlayEvent = (event: InputEvent): event is PlayEvent =>
  "pointer" in event || "button" in event || "key" in event;

/** Whether a script takes the controls. One that only directs leaves the scene to play itself; an empty one does not. */
export const takesControls = (script: readonly InputEvent[] | null): script is readonly InputEvent[] =>
  script !== null && (script.length === 0 || script.some(isPlayEvent));

/** The pointer, in stage units. It starts at the centre of the stage. */
export interface Pointer {
  readonly x: number;
  readonly y: number;
  /** Whether its button is held. */
  readonly down: boolean;
}

/** The keys that are held: `keys.has("ArrowUp")`, `keys.has("Space")`, `keys.has("a")`. */
export type Keys = ReadonlySet<string>;

class HeldKeys extends Set<string> {
  override has(key: string): boolean {
    return this.size > 0 && super.has(canonicalKey(key) ?? key);
  }
}

interface Glide {
  from: Pointer;
  to: readonly [number, number];
  startTick: number;
  ticks: number;
}

/** Plays an input script, one step after another. */
export class InputPlayer {
  pointer: Pointer;
  /** The pointer one step earlier. */
  previousPointer: Pointer;
  readonly keys = new HeldKeys();
  readonly #events: PlayEvent[];
  readonly #rate: number;
  readonly #periodTicks: number;
  readonly #releaseTicks = new Map<string, number>();
  #next = 0;
  /** The tick at which the current pass of a repeating script began. */
  #origin = 0;
  #glide: Glide | undefined;

  /** `events` are in time order. With a `period` in seconds they repeat. */
  constructor(events: readonly InputEvent[], rate: number, start: Pointer, period = Infinity) {
    this.#events = events.filter(isPlayEvent);
    this.#rate = rate;
    this.#periodTicks = Math.max(1, Math.round(period * rate));
    // Where the script begins by placing the pointer, it is already there in the warm-up and on frame 0.
    const placed = events.find((event) => "pointer" in event);
    const [x, y] = placed && !this.#ticks(placed.at) && !placed.over ? placed.pointer : [start.x, start.y];
    this.pointer = this.previousPointer = { x, y, down: false };
  }

  /** Appends a live event, no earlier than those before it. */
  add(event: InputEvent): void {
    if (isPlayEvent(event)) this.#events.push(event);
  }

  /** Sets `pointer` and `keys` for the step of `tick`. */
  play(tick: number): void {
    this.previousPointer = this.pointer;
    this.#moveAlongGlide(tick);
    this.#applyEventsDue(tick);
    if (tick - this.#origin >= this.#periodTicks) {
      [this.#origin, this.#next] = [tick, 0];
      this.#applyEventsDue(tick);
    }
    for (const [key, releaseTick] of this.#releaseTicks) {
      if (releaseTick > tick) continue;
      this.#releaseTicks.delete(key);
      this.keys.delete(key);
    }
  }

  #ticks(seconds: number): number {
    return Math.round(seconds * this.#rate);
  }

  #applyEventsDue(tick: number): void {
    const events = this.#events;
    while (this.#next < events.length && this.#origin + this.#ticks(events[this.#next].at) <= tick) {
      const event = events[this.#next++];
      if ("pointer" in event) {
        this.#glide = { from: this.pointer, to: event.pointer, startTick: tick, ticks: this.#ticks(event.over ?? 0) };
        this.#moveAlongGlide(tick);
      } else if ("button" in event) {
        this.pointer = { ...this.pointer, down: event.button === "down" };
      } else {
        // However short, a press lasts one step, so that the scene sees it.
        const releaseTick = tick + Math.max(1, this.#ticks(event.for));
        this.#releaseTicks.set(event.key, Math.max(releaseTick, this.#releaseTicks.get(event.key) ?? 0));
        this.keys.add(event.key);
      }
    }
  }

  #moveAlongGlide(tick: number): void {
    if (!this.#glide) return;
    const { from, to, startTick, ticks } = this.#glide;
    const progress = ticks ? (tick - startTick) / ticks : 1;
    const [x, y] = progress >= 1 ? to : [from.x + (to[0] - from.x) * progress, from.y + (to[1] - from.y) * progress];
    this.pointer = { x, y, down: this.pointer.down };
    if (progress >= 1) this.#glide = undefined;
  }
}
