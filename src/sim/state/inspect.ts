import { childPath, contentsOf, isObject, type NumberArray } from "./view.js";
import { Walk } from "./walk.js";

/** A deep copy of a state as it is hashed: plain objects, arrays and typed arrays, which can go to another thread. */
export function copyState(state: unknown): unknown {
  const copies = new Map<object, object>();
  const unfilled: [copy: object, names: string[] | undefined, children: readonly unknown[]][] = [];
  const copyOf = (value: unknown): unknown => {
    if (typeof value === "function") return "[function]";
    if (!isObject(value)) return typeof value === "symbol" ? String(value) : value;
    let copy = copies.get(value);
    if (!copy) {
      const contents = contentsOf(value);
      // Not the array's own `slice`: a Buffer's shares its memory.
      if ("numbers" in contents) copy = Uint8Array.prototype.slice.call(contents.numbers);
      else {
        copy = contents.names ? {} : [];
        unfilled.push([copy, contents.names, contents.children]);
      }
      copies.set(value, copy);
    }
    return copy;
  };
  const root = copyOf(state);
  for (const [copy, names, children] of unfilled) {
    for (let i = 0; i < children.length; i++) Reflect.set(copy, names?.[i] ?? i, copyOf(children[i]));
  }
  return root;
}

/** The NaNs in a state, nearest first, each with the objects that lead to it. */
export function* findNaNs(state: unknown): Generator<{ path: string; chain: object[] }> {
  if (Number.isNaN(state)) yield { path: "state", chain: [] };
  const walk = new Walk(state);
  for (const object of walk) {
    const contents = contentsOf(object);
    const values = ("numbers" in contents ? contents.numbers : contents.children) as readonly unknown[];
    if (!values.includes(NaN)) continue;
    const [path, chain] = [walk.pathTo(object), walk.chainTo(object)];
    for (let i = 0; i < values.length; i++) {
      if (Number.isNaN(values[i]))
        yield { path: childPath(path, ("names" in contents && contents.names?.[i]) || i), chain };
    }
  }
}

/** The path of a NaN in a state, if it has one. */
export const findNaN = (state: unknown): string | undefined => findNaNs(state).next().value?.path;

export interface Difference {
  path: string;
  before: unknown;
  after: unknown;
}

/** Where two results of `copyState` first differ. */
export function firstDifference(before: unknown, after: unknown): Difference | undefined {
  if (!isObject(before) || !isObject(after)) {
    return Object.is(before, after) ? undefined : { path: "state", before, after };
  }
  const partners = new Map<object, object>([[before, after]]);
  const walk = new Walk(before);
  for (const object of walk) {
    const [left, right] = [object, partners.get(object)] as Record<string | number, unknown>[];
    const differ = (key: string | number) => ({
      path: childPath(walk.pathTo(object), key),
      before: left[key],
      after: right[key],
    });
    const isList = Array.isArray(object) || ArrayBuffer.isView(object);
    if (isList && left.length !== right.length) return differ("length");
    const keys = isList ? (object as NumberArray).keys() : new Set([...Object.keys(left), ...Object.keys(right)]);
    for (const key of keys) {
      const [a, b] = [left[key], right[key]];
      if (!isObject(a) || !isObject(b)) {
        if (!Object.is(a, b)) return differ(key);
      } else if (!partners.has(a)) partners.set(a, b);
    }
  }
  return undefined;
}

/** Typed arrays longer than this are traced by their type and length; the hash still covers every number. */
const TRACED_NUMBERS = 10_000;
const TRACED_DEPTH = 200;

/** A state as JSON data. What JSON lacks becomes text, and an object met again becomes `{ $ref: its path }`. */
export function stateToJson(state: unknown): unknown {
  const paths = new Map<object, string>();
  const convert = (value: unknown, path: () => string, depth: number): unknown => {
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "function") return "[function]";
    if (typeof value === "bigint" || typeof value === "symbol") return String(value);
    if (!isObject(value)) return value ?? null;
    if (paths.has(value)) return { $ref: paths.get(value) };
    if (depth > TRACED_DEPTH) return "[nested too deeply]";
    const here = path();
    paths.set(value, here);
    const contents = contentsOf(value);
    if ("numbers" in contents && contents.numbers.length > TRACED_NUMBERS) {
      return `[${contents.numbers.constructor.name} of ${contents.numbers.length}]`;
    }
    const { names, children } = "numbers" in contents ? { names: undefined, children: contents.numbers } : contents;
    const converted = Array.from(children, (child, i) =>
      convert(child, () => childPath(here, names?.[i] ?? i), depth + 1),
    );
    return names ? Object.fromEntries(names.map((name, i) => [name, converted[i]])) : converted;
  };
  return convert(state, () => "state", 0);
}
