import { readFileSync } from "node:fs";
import { types } from "node:util";
import { constants, createContext, Script } from "node:vm";
import { packagePath } from "../../base/package.js";
import type { Ambient, OwnCode, SceneHost } from "../../sim/host.js";
import { generatorState, type Random } from "../../sim/random.js";
import type { Generator } from "../../sim/random-stream.js";
import type { Scene } from "../../sim/scene.js";
import type { Conditions } from "../../sim/simulation.js";
import type { Inside, setUp } from "./inside/prelude.js";
import type { Timers } from "./inside/timers.js";
import { addOuterGlobals } from "./outer-globals.js";
import { PromiseQueue } from "./promises.js";
import { Supervisor, type SupervisorOptions } from "./supervise.js";

/** What a scene is evaluated for. The output's size in pixels is absent where only its settings are wanted. */
export type EvaluationSpec = Conditions & { width?: number; height?: number; transparent?: boolean };

export interface SandboxOptions extends SupervisorOptions {
  seed: string;
  /** Whether timers and an animation frame run after each step. Otherwise the scene's `step` runs them itself. */
  runsTimers: boolean;
  /** Whether what the scene logs is dropped. */
  isSilent?: boolean;
  evaluateAgain?(spec: EvaluationSpec): { host: Sandbox; scene: Scene };
}

/** Timers that may fire early for the sake of one promise, before it is taken to wait for ever. */
const EARLY_TIMERS = 10_000;

/** Compiles CommonJS code once, for any number of sandboxes. Lines and columns in stack traces are the code's own. */
export const compileModule = (code: string, filename: string): Script =>
  new Script(`(function (module, exports, require) {\n${code}\n})`, { filename, lineOffset: -1 });

const BUILT_INS =
  "Array,Error,Function,JSON,Map,Math,Number,Object,Promise,Proxy,Reflect,RegExp,Set,String,Symbol,WeakMap,WeakSet";

/** A page may declare a `Map` or a `Set` of its own. Our code keeps those that were there when it was evaluated. */
const withBuiltIns = (code: string) => `const {${BUILT_INS}} = globalThis; (function () {${code}\n}).call(this);`;

const bundles = new Map<string, Script>();

/**
 * A global scope of a scene's own, with seeded random numbers, portable math, a fixed zone and locale, and an event loop
 * on the simulated clock. It makes honest code deterministic. It is no security boundary.
 */
export class Sandbox implements SceneHost {
  readonly name: string;
  readonly timeLimit: number;
  /** The global object. What is set on it is a global variable in there. */
  readonly global: typeof globalThis & Record<string, unknown>;
  readonly ambient: Ambient;
  readonly random: Random;
  readonly timers: Timers;
  readonly definedAssets: SceneHost["definedAssets"] = [];
  readonly memories: SceneHost["memories"];
  ownCode: OwnCode | undefined;
  /** Set once its top level has run. */
  scene: Scene | undefined;
  readonly #options: SandboxOptions;
  readonly #inside: Inside;
  readonly #promises: PromiseQueue;
  readonly #supervisor: Supervisor;

  constructor(options: SandboxOptions) {
    this.name = options.name;
    this.timeLimit = options.timeLimit;
    this.#options = options;
    this.#supervisor = new Supervisor(options);
    // An ordinary global object: one that is "contextified" makes every read of a global a slow call into Node.
    this.global = createContext(constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" }) as Sandbox["global"];
    const prelude = this.runBundle<{ setUp: typeof setUp }>("prelude");
    this.#inside = prelude.setUp(globalThis, generatorState(options.seed, "step"), () => this.runPromises());
    this.#promises = new PromiseQueue(this.global, this.#inside);
    ({ ambient: this.ambient, random: this.random, timers: this.timers, memories: this.memories } = this.#inside);
    addOuterGlobals(this.global, options.isSilent);
  }

  /** Runs a classic script, whose top-level declarations become globals, and then the promises that it started. */
  runScript(script: Script): unknown {
    const result = script.runInContext(this.global, { displayErrors: false });
    this.runPromises();
    return result;
  }

  /** Runs what `compileModule` made, and returns its exports. */
  runModule<Exports>(script: Script, require?: (id: string) => unknown): Exports {
    const module = { exports: new this.global.Object() };
    script.runInContext(this.global).call(module.exports, module, module.exports, require);
    return module.exports as Exports;
  }

  /** Runs what was built from `<name>.sandbox.ts`, and returns its exports. */
  runBundle<Exports>(name: string): Exports {
    const path = packagePath(`dist/${name}.sandbox.cjs`);
    const script = bundles.get(name) ?? compileModule(withBuiltIns(readFileSync(path, "utf8")), path);
    bundles.set(name, script);
    return this.runModule(script);
  }

  /** Runs every promise callback that is ready. Throws a rejection that nothing handles. */
  runPromises(): void {
    this.#promises.run();
  }

  /** A promise of the sandbox's own for what `work` returns or throws. A promise of Node's would never settle there. */
  promise<Value>(work: () => Value): Promise<Value> {
    return this.#inside.promise(work);
  }

  /** Evaluates the same scene in a new sandbox, which logs nothing. */
  evaluateAgain(spec: EvaluationSpec): { host: Sandbox; scene: Scene } {
    if (!this.#options.evaluateAgain) throw new TypeError("This sandbox was not made for a scene.");
    return this.#options.evaluateAgain(spec);
  }

  createGenerator(...key: (string | number)[]): Generator {
    return this.#inside.restoreGenerator(generatorState(...key));
  }

  supervise<Result>(phase: () => string, work: () => Result): Result {
    return this.#promises.follow(() => this.#supervisor.run(phase, work));
  }

  settle<Value>(value: Value, mayFireTimers = true): Awaited<Value> {
    const outcome = typeof value === "object" && types.isPromise(value) ? this.#inside.watch(value) : undefined;
    this.runPromises();
    if (!outcome) return value as Awaited<Value>;
    for (let fired = 0; outcome.status === "pending"; fired++) {
      if (!mayFireTimers)
        throw new Error("step cannot wait for a later time. Start an async function from init instead.");
      if (!this.timers.isWaiting || fired === EARLY_TIMERS) {
        throw new Error(
          "it awaits something that never happens. A scene can await its own files, WebAssembly and timers, " +
            "but nothing else from outside, and no later step.",
        );
      }
      this.timers.runEarly();
    }
    if (outcome.status === "rejected") throw outcome.value;
    return outcome.value as Awaited<Value>;
  }

  passTime(seconds: number): void {
    this.runPromises();
    if (!this.#options.runsTimers || !this.timers.isWaiting) return;
    this.timers.runUntil(seconds);
    this.timers.runFrame();
  }

  withoutTimers<Result>(work: () => Result): Result {
    const restore = this.timers.setAside();
    try {
      return work();
    } finally {
      restore();
    }
  }
}
