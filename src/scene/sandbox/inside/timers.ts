import type { Ambient } from "../../../sim/host.js";

type Callback = (...values: unknown[]) => void;

interface Timer {
  id: number;
  /** Milliseconds on the simulated clock. */
  due: number;
  /** Breaks ties between timers that are due together: the one set first goes first. */
  order: number;
  /** How many timers led to this one, each set by the one before. */
  depth: number;
  /** Milliseconds between an interval's calls. */
  every: number | undefined;
  run(): void;
}

/** As in a browser, a chain of more than five timers waits at least 4 ms for each, so that time always moves on. */
const [FREE_DEPTH, LEAST_DELAY_MS] = [5, 4];
/** A step's time in milliseconds is rounded, and must not fall short of a timer that is due just then. */
const ROUNDING_MS = 1e-6;

const comesBefore = (a: Timer, b: Timer) => (a.due - b.due || a.order - b.order) < 0;

/** Timers and animation frames on the simulated clock. */
export class Timers {
  /** Sorted, with the next to fire last. A cleared timer stays until its turn, but leaves `#live`. */
  #queue: Timer[] = [];
  #live = new Set<number>();
  #frames = new Map<number, Callback>();
  #lastId = 0;
  #order = 0;
  #depth = 0;
  readonly #ambient: Ambient;
  readonly #runPromises: () => void;

  constructor(ambient: Ambient, runPromises: () => void) {
    this.#ambient = ambient;
    this.#runPromises = runPromises;
  }

  /** Whether any timer or animation frame is waiting. */
  get isWaiting(): boolean {
    return this.#live.size > 0 || this.#frames.size > 0;
  }

  /** Fires the timers that are due by `seconds`, each with the clock at its own time, and leaves the clock there. */
  runUntil(seconds: number): void {
    const ambient = this.#ambient;
    while (this.#queue.length > 0 && this.#queue[this.#queue.length - 1].due <= seconds * 1000 + ROUNDING_MS) {
      const timer = this.#queue.pop() as Timer;
      ambient.seconds = Math.min(seconds, Math.max(ambient.seconds, timer.due / 1000));
      this.#fire(timer);
    }
    ambient.seconds = seconds;
  }

  /** Calls those who have asked for an animation frame. */
  runFrame(): void {
    if (this.#frames.size === 0) return;
    for (const [id, callback] of [...this.#frames]) {
      if (!this.#frames.delete(id)) continue;
      callback(this.#ambient.seconds * 1000);
      this.#runPromises();
    }
  }

  /** Fires the next timer and an animation frame now, though their time has not come. */
  runEarly(): void {
    const timer = this.#queue.pop();
    if (timer) this.#fire(timer);
    this.runFrame();
  }

  /** Hides what is waiting, and returns a function that brings it back in place of all that was set since. */
  setAside(): () => void {
    const before = [this.#queue, this.#live, this.#frames, this.#lastId] as const;
    [this.#queue, this.#live, this.#frames] = [[], new Set(), new Map()];
    // Ids that the simulation's own timers never reach, so that clearing a dropped timer clears none of those.
    this.#lastId += 2 ** 40;
    return () => {
      [this.#queue, this.#live, this.#frames, this.#lastId] = before;
    };
  }

  /** The functions that scene code calls. */
  globals() {
    const start =
      (repeats: boolean) =>
      (callback: Callback | string, delay?: unknown, ...values: unknown[]) => {
        // A browser takes source text too.
        const run = typeof callback === "function" ? callback : new Function(callback);
        const wait = Math.max(0, Number(delay) || 0);
        const id = ++this.#lastId;
        this.#live.add(id);
        const every = repeats ? wait : undefined;
        const timer = { id, due: 0, order: 0, depth: 0, every, run: () => run.apply(globalThis, values) };
        this.#schedule(timer, this.#ambient.seconds * 1000, wait);
        return id;
      };
    const clear = (id: unknown) => void this.#live.delete(Number(id));
    return {
      setTimeout: start(false),
      setInterval: start(true),
      clearTimeout: clear,
      clearInterval: clear,
      requestAnimationFrame: (callback: Callback) => {
        this.#frames.set(++this.#lastId, callback);
        return this.#lastId;
      },
      cancelAnimationFrame: (id: number) => void this.#frames.delete(id),
      queueMicrotask: (callback: () => void) => void Promise.resolve().then(() => void callback()),
    };
  }

  #schedule(timer: Timer, from: number, wait: number): void {
    timer.depth = this.#depth + 1;
    timer.due = from + (this.#depth > FREE_DEPTH ? Math.max(wait, LEAST_DELAY_MS) : wait);
    timer.order = this.#order++;
    let [low, high] = [0, this.#queue.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (comesBefore(timer, this.#queue[middle])) low = middle + 1;
      else high = middle;
    }
    this.#queue.splice(low, 0, timer);
  }

  #fire(timer: Timer): void {
    if (!this.#live.has(timer.id)) return;
    this.#depth = timer.depth;
    if (timer.every === undefined) this.#live.delete(timer.id);
    else this.#schedule(timer, timer.due, timer.every);
    timer.run();
    this.#runPromises();
    this.#depth = 0;
  }
}
