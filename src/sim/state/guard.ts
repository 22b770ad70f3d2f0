import { bytesOf } from "../../base/bytes.js";
import { childPath, isCollection, isObject, type NumberArray } from "./view.js";

/**
 * Notices when `draw` changes a state. It runs on every frame, so it remembers values by identity in flat lists and
 * buffers that it reuses, where a deep copy would allocate the whole state again.
 */
export class StateGuard {
  /** Each object of the state, with the position of the one through which it was first reached. */
  readonly #parents = new Map<object, number>();
  readonly #values: unknown[] = [];
  /** Where each object's values end in `#values`. */
  readonly #ends: number[] = [];
  readonly #buffers: Buffer[] = [];

  remember(state: unknown): void {
    const [parents, values, ends] = [this.#parents, this.#values, this.#ends];
    parents.clear();
    if (isObject(state)) parents.set(state, -1);
    let [index, count, buffers] = [0, 0, 0];
    for (const object of parents.keys()) {
      if (ArrayBuffer.isView(object)) {
        const bytes = bytesOf(object);
        if (this.#buffers[buffers]?.length !== bytes.length)
          this.#buffers[buffers] = Buffer.allocUnsafeSlow(bytes.length);
        this.#buffers[buffers++].set(bytes);
      } else {
        const children = valuesOf(object);
        for (let i = 0; i < children.length; i++) {
          const child = children[i];
          values[count++] = child;
          if (isObject(child) && !parents.has(child)) parents.set(child, index);
        }
      }
      ends[index++] = count;
    }
  }

  /** The path of the first value that is not what it was. */
  changedPath(): string | undefined {
    let [index, start, buffers] = [0, 0, 0];
    for (const object of this.#parents.keys()) {
      const end = this.#ends[index];
      const key = ArrayBuffer.isView(object)
        ? changedNumber(object as NumberArray, this.#buffers[buffers++])
        : this.#changedKey(object, index, start, end);
      if (key !== undefined) return childPath(this.#pathOf(index), key);
      start = end;
      index++;
    }
    return undefined;
  }

  #changedKey(object: object, index: number, start: number, end: number): string | number | undefined {
    const children = valuesOf(object);
    const common = Math.min(children.length, end - start);
    for (let i = 0; i < common; i++) {
      const before = this.#values[start + i];
      if (Object.is(children[i], before)) continue;
      // Reading a physics world can fill a cache in it (matter-js's `allBodies` does). Emptying it again is harmless.
      if (before !== null || !this.#pathOf(index).endsWith(".cache")) return keyAt(object, i);
      Reflect.set(object, keyAt(object, i), null);
    }
    if (children.length === end - start) return undefined;
    return Array.isArray(object) ? "length" : (keyAt(object, common) ?? "(a deleted property)");
  }

  #pathOf(index: number): string {
    const entries = [...this.#parents];
    const keys: (string | number)[] = [];
    for (let [object, parent] = entries[index]; parent >= 0; [object, parent] = entries[parent]) {
      keys.push(keyAt(entries[parent][0], valuesOf(entries[parent][0]).indexOf(object)));
    }
    return keys.reduceRight<string>(childPath, "state");
  }
}

function valuesOf(object: object): readonly unknown[] {
  if (Array.isArray(object)) return object;
  return isCollection(object) ? [...object.values()] : Object.values(object);
}

function keyAt(object: object, position: number): string | number {
  return Array.isArray(object) || isCollection(object) ? position : Object.keys(object)[position];
}

function changedNumber(numbers: NumberArray, before: Buffer): number | undefined {
  const bytes = bytesOf(numbers);
  if (bytes.equals(before)) return undefined;
  return Math.floor(bytes.findIndex((byte, offset) => byte !== before[offset]) / (numbers.BYTES_PER_ELEMENT ?? 1));
}
