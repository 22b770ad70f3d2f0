// This folder is evaluated inside each sandbox, before any other code. V8 inlines no call from one realm to another,
// so math and random numbers are several times faster from in here. And it queues a promise's callback in the realm
// that the callback was made in, so only those made here run when the sandbox's promises do.
import type { Ambient } from "../../../sim/host.js";
import { portable } from "../../../sim/math.js";
import { randomFrom, restoreGenerator } from "../../../sim/random-stream.js";
import { fixWebAssembly, hideGarbageCollection, recogniseOuterValues } from "./built-ins.js";
import { EPOCH_MS, fixDates } from "./dates.js";
import { fixLocale } from "./locale.js";
import { Timers } from "./timers.js";

/** How far a promise has got. */
export interface Outcome {
  status: "pending" | "fulfilled" | "rejected";
  value?: unknown;
}

/** Makes this global scope deterministic. `outer` is the thread's own global object. */
export function setUp(outer: object, firstState: number[], runPromises: () => void) {
  const ambient: Ambient = { generator: restoreGenerator(firstState), seconds: 0 };
  const random = randomFrom(ambient);
  const timers = new Timers(ambient, runPromises);
  const { then } = Promise.prototype;
  const NativePromise = Promise;
  const nothing = () => {};

  Object.assign(Math, portable, { random: () => random() });
  fixDates(() => EPOCH_MS + Math.floor(ambient.seconds * 1000));
  fixLocale();
  const memories = fixWebAssembly();
  hideGarbageCollection();
  recogniseOuterValues(outer);
  Object.assign(globalThis, timers.globals(), {
    performance: {
      now: () => ambient.seconds * 1000,
      timeOrigin: EPOCH_MS,
      ...{ mark: nothing, measure: nothing, clearMarks: nothing, clearMeasures: nothing },
    },
  });

  return {
    ambient,
    random,
    timers,
    memories,
    restoreGenerator,
    isOwnPromise: (value: unknown): value is Promise<unknown> => value instanceof NativePromise,
    promise: async <Value>(work: () => Value) => work(),
    watch(promise: Promise<unknown>): Outcome {
      const outcome: Outcome = { status: "pending" };
      const report = (status: Outcome["status"]) => (value: unknown) => void Object.assign(outcome, { status, value });
      then.call(promise, report("fulfilled"), report("rejected"));
      return outcome;
    },
  };
}

export type Inside = ReturnType<typeof setUp>;
