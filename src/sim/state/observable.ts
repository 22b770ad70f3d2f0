import { UsageError } from "../../base/errors.js";
import type { Variables } from "../host.js";
import type { Simulation } from "../simulation.js";
import { type Change, proxiesAnd, Snapshot } from "./snapshot.js";
import { contentsOf, isObject, kindOf, stateView } from "./view.js";
import { Walk } from "./walk.js";

/** Whether a check that is too slow for every call is made on this one, counted from 1. */
export const isDue = (call: number): boolean => [1, 2, 4, 8, 16].includes(call) || call % 32 === 0;

const privateFields = new WeakMap<object, boolean>();

function hasPrivateFields(prototype: object | null): boolean {
  if (!prototype) return false;
  if (!privateFields.has(prototype)) {
    // As a scene's bundle prints them. The kit's classes are minified, and hide only what is no state.
    const declares = /^ +#[\w$]+( =|;)/m.test(String(prototype.constructor));
    privateFields.set(prototype, declares || hasPrivateFields(Object.getPrototypeOf(prototype)));
  }
  return privateFields.get(prototype) as boolean;
}

/** Where an object keeps data that no hash can see, if it does. */
function hidingPlace(object: object, isRoot: boolean): string | undefined {
  if (stateView in object || Array.isArray(object)) return undefined;
  const contents = contentsOf(object);
  if ("numbers" in contents || !contents.names) return undefined;
  const { children } = contents;
  // One or two callbacks are ordinary settings; more with nothing beside them are the methods of a closure.
  const isAllFunctions = children.length >= (isRoot ? 1 : 3) && children.every((child) => typeof child === "function");
  // Numbered functions are a table.
  if (isAllFunctions && Number.isNaN(Number(contents.names[0]))) return "closures";
  // What is made outside the sandbox is a picture, a path or a part of the kit, whose insides are no state.
  if (object instanceof Object) return undefined;
  if (hasPrivateFields(Object.getPrototypeOf(object))) return "private fields";
  if (children.length === 0 && /^Weak|Generator$/.test(kindOf(object)) && (isRoot || kindOf(object) !== "Generator")) {
    return `a ${kindOf(object)}`;
  }
  const isData = (key: symbol) => typeof Reflect.get(object, key) === "number";
  return Object.getOwnPropertySymbols(object).some(isData) ? "properties named by symbols" : undefined;
}

/** What of a state, or of the WebAssembly beside it, the hash cannot see. */
function findHidden({ state, host }: Simulation): string | undefined {
  if (typeof state === "function") return "state hides its data in closures";
  const unseen = new Set<unknown>([...host.memories].map(({ buffer }) => buffer));
  const walk = new Walk(state);
  for (const object of walk) {
    const place = hidingPlace(object, object === state);
    if (place) return `${walk.pathTo(object)} hides its data in ${place}`;
    if (unseen.size > 0) unseen.delete(Reflect.get(object, "buffer"));
  }
  return unseen.size > 0 ? "WebAssembly keeps its data in a memory of its own" : undefined;
}

/** Finds a variable outside the state that the steps change and `draw` reads, in the scenes with `persist` or those without. */
class OutsideVariables {
  readonly #simulation: Simulation;
  readonly #persist: boolean;
  /** Each variable after `init`, and again without the objects that it shares with the state. */
  readonly #first = new Map<string, { whole: Snapshot; unshared: Snapshot }>();
  /** A run that is never drawn, so that what `draw` itself keeps in variables is not taken for state. */
  #twin: Simulation | undefined;

  constructor(simulation: Simulation, { persist }: { persist: boolean }) {
    this.#simulation = simulation;
    this.#persist = persist;
    if (!this.#variablesOf(simulation)?.values.size) return;
    this.#twin = simulation.startTwin?.();
    if (!this.#twin) return;
    const shared = objectsOf(this.#twin.state);
    for (const [name, value] of this.#variablesOf(this.#twin)?.values ?? []) {
      this.#first.set(name, {
        whole: new Snapshot().take(value, proxiesAnd()),
        unshared: new Snapshot().take(value, proxiesAnd(shared)),
      });
    }
  }

  findChanged(): string | undefined {
    const twin = this.#twin;
    if (!twin || this.#changedIn(this.#simulation).length === 0) return undefined;
    twin.advanceTo(this.#simulation.tick);
    return this.#changedIn(twin)[0]?.path;
  }

  #variablesOf({ host, scenes, state }: Simulation): Variables | undefined {
    // A scene with `observe` has said what counts.
    const chosen = [...scenes].filter(({ observe, persist }) => !observe && !!persist === this.#persist);
    return host.ownCode?.variablesOfDraw(chosen, [state]);
  }

  #changedIn(simulation: Simulation): Change[] {
    const { values, assigned } = this.#variablesOf(simulation) as Variables;
    let shared: Walk | undefined;
    return [...values].flatMap(([name, value]) => {
      const first = this.#first.get(name);
      // What `draw` assigns to before it reads it is scratch space, which step may use too.
      if (!first || (assigned.has(name) && !this.#persist) || !first.whole.change(value)) return [];
      shared ??= objectsOf(simulation.state);
      if (isObject(value) && shared.has(value)) return [];
      return first.unshared.change(value, name, proxiesAnd(shared)) ?? [];
    });
  }
}

function objectsOf(state: unknown): Walk {
  const walk = new Walk(state);
  for (const _ of walk);
  return walk;
}

/** Refuses a scene that its state hash cannot vouch for, now and as it goes on. For commands that rely on the hash. */
export function requireObservable(simulation: Simulation): void {
  if (simulation.scene.observe) return;
  const refuse = (fault: string, fix: string) => {
    throw new UsageError(`${simulation.name}: ${fault}, so the state hash cannot see it. ${fix}`);
  };
  const variables = new OutsideVariables(simulation, { persist: false });
  let keptVariables: OutsideVariables | undefined = new OutsideVariables(simulation, { persist: true });
  let [calls, seenTick, checkedTick] = [0, NaN, 0];
  simulation.beforeObserve = () => {
    if (seenTick === simulation.tick) return;
    seenTick = simulation.tick;
    // Calls may be few and far apart, as a golden's are.
    if (!isDue(++calls) && seenTick < checkedTick + 32) return;
    checkedTick = seenTick;
    const hidden = findHidden(simulation);
    if (hidden)
      refuse(hidden, "Give the scene an observe(state) that returns the data, such as its bodies' positions.");
    // With `persist`, draw may keep what it likes in variables, so that is only noted.
    const kept = keptVariables?.findChanged();
    if (kept) {
      keptVariables = undefined;
      simulation.notices.push(
        `${simulation.name}: ${kept} is not in the state, so only the pixels show it, not the hash.`,
      );
    }
    const changed = variables.findChanged();
    if (!changed) return;
    refuse(
      `${changed} changes as the scene runs and draw shows it, but it is not in the state`,
      "Return it from init, or give the scene an observe(state) that returns the data.",
    );
  };
  simulation.beforeObserve();
}
