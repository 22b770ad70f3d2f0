import { unknownName } from "../base/errors.js";
import type { SceneHost } from "./host.js";
import { type InputEvent, InputPlayer, takesControls } from "./input.js";
import { describeParams, type Params } from "./params.js";
import { paramsOverTime } from "./ramp.js";
import type { Generator } from "./random-stream.js";
import type { Cue, CueOptions, InitContext, Scene, Sound } from "./scene.js";
import { checkScene, resolveSettings, type Settings } from "./settings.js";
import { hashState } from "./state/hash.js";
import { checkFirstState, StepResults } from "./state/step-results.js";
import { stateView } from "./state/view.js";

/** Everything that decides a simulation, beside the scene's code. */
export interface Conditions {
  params: Params;
  seed: string;
  /** The user's input script; null lets the scene play itself. */
  input: readonly InputEvent[] | null;
  /** Only for a page: its window in CSS pixels, and the selector of the canvas to render, if not the largest. */
  page?: { window: readonly [width: number, height: number]; canvas: string | null };
}

export interface SimulationHooks {
  /** Seconds that one call into the scene may take. */
  timeLimit?: number;
  onCue?(cue: Cue): void;
  /** Called just before `init`, when all but the state is in place. */
  beforeInit?(simulation: Simulation): void;
  /** Called after each step and the timers that follow it, as a part of the simulation. `tick` has moved on by then. */
  afterStep?(simulation: Simulation): void;
  /** Stops after `init`, so that the warm-up can be watched step by step. */
  beforeWarmup?: boolean;
  /** Whether what the scene logs is dropped. */
  isSilent?: boolean;
  /** Starts a second, silent run of the same scene, which stops after `init`. */
  startTwin?(): Simulation;
}

const [QUICK_MS, MOST_STRIDE] = [0.02, 16];

/** The simulation whose scene is being called on this thread. */
let running: Simulation | undefined;

/** The simulation that called the scene code now running. */
export function currentSimulation(): Simulation {
  if (!running) throw new Error("this can only be called from one of a scene's functions, such as init");
  return running;
}

/** One run of a scene. It starts at tick 0, after any warm-up, and only moves forward. */
export class Simulation {
  readonly host: SceneHost;
  readonly scene: Scene;
  readonly settings: Settings;
  readonly input: InputPlayer;
  readonly hasInput: boolean;
  /** What each of the scene's functions gets. */
  readonly context: InitContext;
  /** The parameters that `step` and `draw` get at a time, which a script may change. */
  readonly paramsAt: (seconds: number) => Params;
  /** What the user should be told, though the run goes on. Shared with the simulations that this one holds. */
  readonly notices: string[];
  /** Its scene, and all that have been held inside it. */
  readonly scenes: Set<Scene>;
  /** For the checks. Absent in a twin, and in a simulation that is held. */
  readonly startTwin: SimulationHooks["startTwin"];
  /** Called before the state is hashed or traced. */
  beforeObserve: (() => void) | undefined;
  state: unknown;
  /** Steps taken since frame 0. */
  tick = 0;
  readonly #seed: string;
  readonly #generator: Generator;
  readonly #hooks: SimulationHooks;
  readonly #holder: Simulation | undefined;
  readonly #results = new StepResults();
  /** Seconds at which the last step began. */
  #clock = 0;

  constructor(
    host: SceneHost,
    scene: Scene,
    { params, seed, input }: Conditions,
    hooks: SimulationHooks = {},
    holder?: Simulation,
  ) {
    this.host = host;
    this.scene = scene;
    this.notices = holder?.notices ?? [];
    this.scenes = (holder?.scenes ?? new Set<Scene>()).add(scene);
    this.startTwin = hooks.startTwin;
    this.#seed = seed;
    this.#hooks = hooks;
    this.#holder = holder;
    // The outermost scene goes on with the stream that its top level drew from.
    this.#generator = holder ? host.createGenerator(seed, "step") : host.ambient.generator;

    this.settings = this.#run("in its settings", this.#generator, 0, () => resolveSettings(scene, params, host.name));
    const { width, height, rate, warmup, inputPeriod } = this.settings;
    // Frozen, because a change to them would outlive this run.
    for (const value of [params, ...Object.values(params)]) Object.freeze(value);
    this.context = { params, width, height, rate, random: host.random };

    const centre = { x: width / 2, y: height / 2, down: false };
    this.hasInput = takesControls(input);
    this.input = takesControls(input)
      ? new InputPlayer(input, rate, centre)
      : new InputPlayer(this.settings.input, rate, centre, inputPeriod);
    this.paramsAt = paramsOverTime(params, input, describeParams(scene.params ?? {})) ?? (() => params);

    this.tick = 0 - Math.round(warmup * rate);
    this.#clock = this.tick / rate;
    hooks.beforeInit?.(this);
    this.state = this.#run("in init", this.#generator, this.#clock, () => host.settle(scene.init?.(this.context)));
    checkFirstState(this.state, scene, host.name);
    if (!hooks.beforeWarmup) this.advanceTo(0);
  }

  /** The scene's name, for messages. */
  get name(): string {
    return this.host.name;
  }

  get seed(): string {
    return this.#seed;
  }

  /** Starts another scene inside this one, with a random stream and a clock of its own. The caller steps it. */
  hold(scene: unknown, conditions: Conditions, hooks: SimulationHooks = {}): Simulation {
    return new Simulation(this.host, checkScene(scene, this.name), conditions, hooks, this);
  }

  /** Steps until `tick` steps have been taken. Then it makes each of `calls`, which may call into the scene once. */
  advanceTo(tick: number, ...calls: (() => void)[]): void {
    if (tick < this.tick) throw new RangeError(`The simulation is at tick ${this.tick} and cannot go back to ${tick}.`);
    // Starting the time limit's watch costs more than most calls, so they share one for a small part of the limit.
    const sliceMs = Math.min(this.host.timeLimit * 50, 250);
    const phase = () => `in step ${this.tick}${this.tick < 0 ? " (warm-up)" : ""}`;
    const isDone = () => this.tick >= tick && calls.length === 0;
    while (!isDone()) {
      this.#run(phase, this.#generator, this.#clock, () => {
        const deadline = performance.now() + sliceMs;
        // Reading the clock costs more than a light step, so it is read less often while the steps stay quick.
        for (let [stride, before] = [1, performance.now()]; !isDone() && before < deadline; ) {
          if (this.tick >= tick) calls.shift()?.();
          else for (const end = Math.min(tick, this.tick + stride); this.tick < end; ) this.#step();
          const now = performance.now();
          [stride, before] = [now - before < QUICK_MS ? Math.min(2 * stride, MOST_STRIDE) : 1, now];
        }
      });
    }
  }

  /** The data that is hashed and traced. */
  observe(): unknown {
    this.beforeObserve?.();
    if (!this.scene.observe) return this.state;
    const phase = `in observe at step ${this.tick}`;
    return this.isolated(phase, ["observe"], this.#clock, () => this.scene.observe?.(this.state));
  }

  /** A simulation in another's state counts as what it observes. */
  [stateView](): object {
    return { tick: this.tick, state: this.observe() };
  }

  hash(): string {
    return hashState(this.observe());
  }

  /**
   * Runs scene code that is no part of the simulation, on the random stream named by `key` and a clock of its own.
   * If it returns a promise, this returns what that comes to.
   */
  isolated<Result>(phase: string, key: (string | number)[], seconds: number, work: () => Result): Awaited<Result> {
    const { host } = this;
    const generator = host.createGenerator(this.#seed, ...key);
    return this.#run(phase, generator, seconds, () => host.withoutTimers(() => host.settle(work())));
  }

  #run<Result>(phase: string | (() => string), generator: Generator, seconds: number, work: () => Result): Result {
    const { ambient } = this.host;
    const [outer, before] = [running, { ...ambient }];
    running = this;
    Object.assign(ambient, { generator, seconds });
    try {
      return this.host.supervise(typeof phase === "string" ? () => phase : phase, work);
    } finally {
      running = outer;
      Object.assign(ambient, before);
    }
  }

  #step(): void {
    const { tick, input, hasInput, host } = this;
    const { width, height, rate, random } = this.context;
    input.play(tick);
    const time = tick / rate;
    host.ambient.seconds = this.#clock = time;
    const { pointer, keys } = input;
    const context = {
      params: this.paramsAt(time),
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
    const result: unknown = this.scene.step?.(this.state, context);
    if (result !== undefined) this.#results.check(host.settle(result, false), this.state);
    // Timers belong to the global scope, so they follow the outermost scene's clock.
    if (!this.#holder) host.passTime((tick + 1) / rate);
    this.tick++;
    if (!this.#hooks.afterStep) return;
    host.ambient.seconds = this.tick / rate;
    this.#hooks.afterStep(this);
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
    this.#hooks.onCue?.({ sound, tick: this.tick, gain, pan: Math.max(-1, Math.min(1, pan)), pitch });
  };
}
