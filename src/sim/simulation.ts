import { unknownName } from "../base/errors.js";
import { type InputEvent, InputPlayer } from "./input.js";
import type { Params } from "./params.js";
import { createGenerator, type Generator, randomFrom } from "./random.js";
import { evaluateScene, type SceneProgram } from "./sandbox.js";
import type { Cue, CueOptions, InitContext, Scene, Sound } from "./scene.js";
import { checkScene, resolveSettings, type Settings } from "./settings.js";
import { hashState } from "./state/hash.js";
import { refusePromise, supervise } from "./supervise.js";

/** Everything that decides a simulation, beside the scene's code. */
export interface Conditions {
  params: Params;
  seed: string;
  /** The user's input script; null lets the scene play itself. */
  input: readonly InputEvent[] | null;
  /** Only for a page: its window in CSS pixels, and the selector of the canvas to film, if not the largest. */
  page?: { window: readonly [width: number, height: number]; canvas: string | null };
}

export interface SimulationHooks {
  /** Seconds that one call into the scene may take. */
  timeLimit?: number;
  onCue?(cue: Cue): void;
}

/** One run of a scene. It starts at tick 0, after any warm-up, and only moves forward. */
export class Simulation {
  readonly program: SceneProgram;
  readonly scene: Scene;
  readonly settings: Settings;
  readonly state: unknown;
  readonly input: InputPlayer;
  readonly hasInput: boolean;
  /** What each of the scene's functions gets. */
  readonly context: InitContext;
  /** Steps taken since frame 0. */
  tick = 0;
  readonly #seed: string;
  readonly #stream: { generator: Generator };
  readonly #timeLimit: number;
  readonly #onCue: SimulationHooks["onCue"];
  /** Seconds on the clock that the scene sees. */
  #clock = 0;
  /** What the scene is doing, for messages, unless that is a step; and whether it is already being supervised. */
  #phase: string | undefined;
  #isWatched = false;

  constructor(program: SceneProgram, { params, seed, input }: Conditions, hooks: SimulationHooks = {}) {
    this.program = program;
    this.#seed = seed;
    this.#timeLimit = hooks.timeLimit ?? program.timeLimit;
    this.#onCue = hooks.onCue;
    this.#stream = { generator: createGenerator(seed, "step") };
    const random = randomFrom(this.#stream);

    const evaluate = () => evaluateScene(program, random, () => this.#clock);
    this.scene = this.#run("while loading", () => checkScene(evaluate(), program.name));
    this.settings = this.#run("in its settings", () => resolveSettings(this.scene, params, program.name));
    const { width, height, rate, warmup, inputPeriod } = this.settings;
    // Frozen, because a change to them would outlive this run.
    for (const value of [params, ...Object.values(params)]) Object.freeze(value);
    this.context = { params, width, height, rate, random };

    const centre = { x: width / 2, y: height / 2, down: false };
    this.hasInput = input !== null;
    this.input = new InputPlayer(input ?? this.settings.input, rate, centre, input ? undefined : inputPeriod);

    this.tick = 0 - Math.round(warmup * rate);
    this.#clock = this.tick / rate;
    this.state = this.#run("in init", () => refusePromise(this.scene.init?.(this.context)));
    this.advanceTo(0);
  }

  /** Steps until `tick` steps have been taken. Then it makes each of `calls`, which may call into the scene once. */
  advanceTo(tick: number, ...calls: (() => void)[]): void {
    if (tick < this.tick) throw new RangeError(`The simulation is at tick ${this.tick} and cannot go back to ${tick}.`);
    // Starting the time limit's watch costs more than most calls, so they share one for a small part of the limit.
    const sliceMs = Math.min(this.#timeLimit * 50, 250);
    const phase = () => this.#phase ?? `in step ${this.tick}${this.tick < 0 ? " (warm-up)" : ""}`;
    const isDone = () => this.tick >= tick && calls.length === 0;
    this.#phase = undefined;
    this.#isWatched = true;
    try {
      while (!isDone()) {
        const deadline = performance.now() + sliceMs;
        supervise(this.program, this.#timeLimit, phase, () => {
          do this.tick < tick ? this.#step() : calls.shift()?.();
          while (!isDone() && performance.now() < deadline);
        });
      }
    } finally {
      this.#isWatched = false;
    }
  }

  /** The data that is hashed and traced. */
  observe(): unknown {
    if (!this.scene.observe) return this.state;
    const phase = `in observe at step ${this.tick}`;
    return this.isolated(phase, ["observe"], this.#clock, () => this.scene.observe?.(this.state));
  }

  hash(): string {
    return hashState(this.observe());
  }

  /** Runs scene code that is no part of the simulation, on the random stream named by `key` and a clock of its own. */
  isolated<Result>(phase: string, key: (string | number)[], seconds: number, work: () => Result): Result {
    const [generator, clock] = [this.#stream.generator, this.#clock];
    this.#stream.generator = createGenerator(this.#seed, ...key);
    this.#clock = seconds;
    try {
      return this.#run(phase, () => refusePromise(work()));
    } finally {
      [this.#stream.generator, this.#clock] = [generator, clock];
    }
  }

  #run<Result>(phase: string, work: () => Result): Result {
    this.#phase = phase;
    return this.#isWatched ? work() : supervise(this.program, this.#timeLimit, () => phase, work);
  }

  #step(): void {
    const { tick, input, hasInput } = this;
    const { params, width, height, rate, random } = this.context;
    input.play(tick);
    const time = tick / rate;
    this.#clock = time;
    const { pointer, keys } = input;
    const context = {
      params,
      width,
      height,
      rate,
      random,
      tick,
      time,
      dt: 1 / rate,
      pointer,
      keys,
      hasInput,
      cue: this.#cue,
    };
    refusePromise(this.scene.step?.(this.state, context));
    this.tick++;
  }

  readonly #cue = (sound: Sound | string, { gain = 1, pan = 0, pitch = 1 }: CueOptions = {}): void => {
    if (typeof sound === "string") {
      const names = Object.keys(this.scene.assets ?? {});
      if (!names.includes(sound)) throw new Error(unknownName("sound asset", sound, names));
    } else if (typeof sound?.synthesize !== "function") {
      throw new TypeError("cue takes a sound from the kit, or the name of a sound asset");
    }
    if (!Number.isFinite(gain + pan + pitch) || pitch <= 0) {
      throw new RangeError(`cue got gain ${gain}, pan ${pan} and pitch ${pitch}`);
    }
    this.#onCue?.({ sound, tick: this.tick, gain, pan: Math.max(-1, Math.min(1, pan)), pitch });
  };
}
