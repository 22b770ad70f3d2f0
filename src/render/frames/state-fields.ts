import { UsageError, unknownName } from "../../base/errors.js";
import { childPath, contentsOf, isObject } from "../../sim/state/view.js";
import { keysOfField } from "../recipe/fields.js";

/** An object's values, and their names unless it is a list. */
function childrenOf(object: object): { names?: readonly string[]; children: ArrayLike<unknown> } {
  const contents = contentsOf(object);
  return "numbers" in contents ? { children: contents.numbers } : contents;
}

/** One path in a state, such as `balls[0].x`. */
export class StateField {
  readonly name: string;
  /** Whether any state has had it. */
  wasFound = false;
  readonly #keys: (string | number)[];

  constructor(name: string, keys = keysOfField(name)) {
    this.name = name;
    this.#keys = keys;
  }

  /** Undefined while a list is too short to hold it, or once it has gone. A name that was never there is an error. */
  read(state: unknown): unknown {
    let [value, path] = [state, "state"];
    for (const [depth, key] of this.#keys.entries()) {
      if (value === null || value === undefined) return undefined;
      const { names, children } = isObject(value) ? childrenOf(value) : { names: [], children: [] };
      const position = names ? names.indexOf(String(key)) : typeof key === "number" ? key : -1;
      if (position >= children.length) return undefined;
      if (position >= 0) value = children[position];
      else if (!names && key === "length") value = children.length;
      else if (depth === 0 && key === "state") continue;
      else if (this.wasFound) return undefined;
      else if (names) throw new UsageError(`In ${path}: ${unknownName("field", String(key), names.slice(0, 200))}`);
      else throw new UsageError(`${path} is a list, so it needs a position, as in ${path}[0].${key}`);
      path = childPath(path, key);
    }
    this.wasFound = true;
    return value;
  }

  /** A field for each number, text and flag in what this one holds: up to `limit` and one more. */
  leaves(state: unknown, limit: number): StateField[] {
    const found: StateField[] = [];
    const seen = new Set<object>();
    const visit = (value: unknown, name: string, keys: (string | number)[]): void => {
      if (!isObject(value)) {
        if (typeof value !== "function") found.push(new StateField(name || "state", keys));
        return;
      }
      if (seen.has(value) || keys.length > limit) return;
      seen.add(value);
      const { names, children } = childrenOf(value);
      for (let i = 0; i < children.length && found.length <= limit; i++) {
        visit(children[i], childPath(name, names?.[i] ?? i).replace(/^\./, ""), [...keys, names?.[i] ?? i]);
      }
    };
    const value = this.read(state);
    if (value === undefined && this.name) return [this];
    if (value !== undefined) visit(value, this.name, this.#keys);
    return found;
  }
}
