import { types } from "node:util";
import { bytesOf } from "../../base/bytes.js";

/**
 * The method by which an object says what of it is hashed and traced. Kit objects have one, so that a change to
 * their insides fails nobody's golden frames.
 */
export const stateView: unique symbol = Symbol.for("motionsim.stateView");

export type NumberArray = Uint8Array | Int32Array | Float32Array | Float64Array;

/** How hashing, tracing and comparing all see one object: its numbers, or its children under names or positions. */
export type Contents = { numbers: NumberArray } | { names: string[] | undefined; children: readonly unknown[] };

export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** An object as every check sees it: a list, a typed array, or a record of its own enumerable properties. */
export type View = readonly unknown[] | NumberArray | Record<string, unknown>;

/** By `Symbol.toStringTag`, since `instanceof` does not reach into a sandbox. */
const BUILT_IN_VIEWS: Record<string, (object: never) => View> = {
  Map: (map: Map<unknown, unknown>) => [...map],
  Set: (set: Set<unknown>) => [...set],
  Date: (date: Date) => ({ time: date.getTime() }),
  DataView: bytesOf,
  ArrayBuffer: (buffer: ArrayBuffer) => new Uint8Array(buffer),
  SharedArrayBuffer: (buffer: ArrayBuffer) => new Uint8Array(buffer),
  "WebAssembly.Memory": ({ buffer }: WebAssembly.Memory) => new Uint8Array(buffer),
  "WebAssembly.Global": ({ value }: WebAssembly.Global) => ({ value }),
  "WebAssembly.Instance": ({ exports }: WebAssembly.Instance) => ({ exports }),
};

/** The name of the built-in class that an object is or extends, such as "Map". */
export function kindOf(object: object): string {
  if (types.isMap(object) || types.isSet(object)) return types.isMap(object) ? "Map" : "Set";
  return Object.prototype.toString.call(object).slice("[object ".length, -1);
}

// Finding an object's kind is slow, and most neighbours in a state are of one class.
const NO_PROTOTYPE = {};
const viewsByPrototype = new WeakMap<object, ((object: never) => View) | undefined>();
let lastPrototype: unknown = null;
let lastView: ((object: never) => View) | undefined;

/** The one definition of what an object holds, which hashing, tracing, comparing and guarding all go through. */
export function viewOf(object: object): View {
  if (Array.isArray(object)) return object;
  if (stateView in object) return viewOf((object[stateView] as () => object)());
  const prototype = Object.getPrototypeOf(object);
  if (prototype !== lastPrototype) {
    if (!viewsByPrototype.has(prototype ?? NO_PROTOTYPE)) {
      viewsByPrototype.set(prototype ?? NO_PROTOTYPE, BUILT_IN_VIEWS[kindOf(object)]);
    }
    lastPrototype = prototype;
    lastView = viewsByPrototype.get(prototype ?? NO_PROTOTYPE);
  }
  return lastView ? lastView(object as never) : (object as View);
}

export function contentsOf(object: object): Contents {
  const view = viewOf(object);
  if (Array.isArray(view)) return { names: undefined, children: view };
  if (ArrayBuffer.isView(view)) return { numbers: view };
  return { names: Object.keys(view), children: Object.values(view) };
}

/** Extends a path such as `state.balls[3]` by one name or position. */
export function childPath(path: string, key: string | number): string {
  if (typeof key === "number") return `${path}[${key}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}
