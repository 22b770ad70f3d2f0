import { Console } from "node:console";
import { compileFunction } from "node:vm";
import { portable } from "./math.js";
import type { Random } from "./random.js";

/** A scene's bundled code, and what it may reach outside itself. */
export interface SceneProgram {
  /** For messages. */
  name: string;
  /** Seconds that one call into it may take, unless the user says otherwise. */
  timeLimit: number;
  /** CommonJS, with the scene as its default export. */
  code: string;
  require(id: string): unknown;
  /** Further globals, such as `Path2D`. */
  globals: Record<string, unknown>;
  /** `file:line:column` in the scene's sources of the innermost frame of a stack trace, if it has one there. */
  locate(stack: string): string | undefined;
}

/** The file name of scene code in stack traces. */
export const SCENE_FILE = "motionsim-scene";

/** What a scene's `Date.now()` gives on frame 0: the start of the year 2000. */
const EPOCH_MS = 946_684_800_000;

/** A `Date` on the simulation's clock, in a time zone that is always UTC. */
function simulatedDate(now: () => number): unknown {
  class SimulatedDate extends Date {
    constructor(...parts: [] | [number] | [number, number]) {
      super(parts.length === 0 ? now() : parts.length === 1 ? parts[0] : Date.UTC(...parts));
    }
    static override now = now;
    override getTimezoneOffset(): number {
      return 0;
    }
    override toString(): string {
      return this.toUTCString();
    }
  }
  for (const [name, method] of Object.entries(Object.getOwnPropertyDescriptors(Date.prototype))) {
    if (/^[gs]etUTC/.test(name)) Object.defineProperty(SimulatedDate.prototype, name.replace("UTC", ""), method);
  }
  return new Proxy(SimulatedDate, { apply: () => new SimulatedDate().toString() });
}

let stderrConsole: Console | undefined;
/** stdout carries results, so what a scene logs goes to stderr. Opening that stream is slow, so it waits for a call. */
const sceneConsole = new Proxy(console, {
  get: (_, method: keyof Console) => {
    stderrConsole ??= new Console(process.stderr);
    return stderrConsole[method];
  },
});

function deterministicGlobals(random: Random, seconds: () => number): Record<string, unknown> {
  const exactMath = Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, Reflect.get(Math, name)]));
  const neverFires = () => 1;
  const timers = ["setTimeout", "setInterval", "setImmediate", "requestAnimationFrame"];
  const cancellers = ["clearTimeout", "clearInterval", "clearImmediate", "cancelAnimationFrame"];
  return {
    // As a prototype its members are constants to the optimiser, which then inlines `Math.floor` as it does the real one.
    Math: Object.create({ ...exactMath, ...portable, random: () => random() }),
    Date: simulatedDate(() => EPOCH_MS + Math.floor(seconds() * 1000)),
    performance: { now: () => seconds() * 1000, timeOrigin: EPOCH_MS },
    console: sceneConsole,
    ...Object.fromEntries([...timers, ...cancellers].map((name) => [name, neverFires])),
  };
}

const compiled = new WeakMap<SceneProgram, (...values: unknown[]) => (...values: unknown[]) => void>();

/**
 * Evaluates the program afresh, so that no module-level state is shared, and returns its default export.
 * This makes honest code deterministic. It is no security boundary: a scene has the rights of the process.
 */
export function evaluateScene(program: SceneProgram, random: Random, seconds: () => number): unknown {
  const globals = { ...program.globals, ...deterministicGlobals(random, seconds) };
  const globalObject = new Proxy(globals, {
    get: (own, name) => Reflect.get(name in own ? own : globalThis, name),
    has: (own, name) => name in own || name in globalThis,
  });
  Object.assign(globals, { globalThis: globalObject, global: globalObject });

  let bind = compiled.get(program);
  if (!bind) {
    // The inner function lets a scene declare names of its own that shadow the bound ones.
    const body = `return function (module, exports, require) {\n${program.code}\n};`;
    bind = compileFunction(body, Object.keys(globals), { filename: SCENE_FILE, lineOffset: -1 }) as NonNullable<
      typeof bind
    >;
    compiled.set(program, bind);
  }
  const module = { exports: {} as { default?: unknown } };
  bind(...Object.values(globals)).call(module.exports, module, module.exports, program.require);
  return module.exports.default ?? module.exports;
}
