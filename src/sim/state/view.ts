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

export const isCollection = (object: object): object is Map<unknown, unknown> | Set<unknown> =>
  "size" in object && (types.isMap(object) || types.isSet(object));

export function contentsOf(object: object): Contents {
  if (Array.isArray(object)) return { names: undefined, children: object };
  if (stateView in object) return contentsOf((object[stateView] as () => object)());
  if (types.isDataView(object)) return { numbers: bytesOf(object) };
  if (ArrayBuffer.isView(object)) return { numbers: object as NumberArray };
  if (types.isArrayBuffer(object)) return { numbers: new Uint8Array(object) };
  if (isCollection(object)) return { names: undefined, children: [...object] };
  if (types.isDate(object)) return { names: ["time"], children: [object.getTime()] };
  const names = Object.keys(object);
  return { names, children: Object.values(object) };
}

/** Extends a path such as `state.balls[3]` by one name or position. */
export function childPath(path: string, key: string | number): string {
  if (typeof key === "number") return `${path}[${key}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}
