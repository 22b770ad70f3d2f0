import { types } from "node:util";
import { bytesOf } from "../../base/bytes.js";
import { childPath, isObject, type NumberArray, viewOf } from "./view.js";

/** The first place where a value is not what it was. */
export interface Change {
  path: string;
  /** The objects from the value itself down to the one that changed. */
  chain: object[];
  key: string | number;
  wasNull: boolean;
}

type Key = string | number;
type Skipped = Pick<Set<object>, "has">;

/**
 * What to skip where a value is not hashed: `others`, and every proxy. Reading one runs a package's code, which may
 * fail or never end, as with the options of a Chart.js chart.
 */
export const proxiesAnd = (others?: Skipped): Skipped => ({
  has: (object) => types.isProxy(object) || !!others?.has(object),
});

const [NUMBER, OBJECT, FUNCTION, OTHER, NAME, END] = [0, 1, 2, 3, 4, 5];
/** An object with at most so many values and no objects is cheaper to read again than to remember having read. */
const SMALL = 16;
/** Bytes of a typed array that cost as much to copy as one value does to visit. */
const BYTES_A_VALUE = 64;

/** Pages that are never written take no memory, so a large step wastes none, and leaves little garbage. */
const grown = <Numbers extends Uint8Array | Float64Array>(numbers: Numbers): Numbers => {
  const larger = new (numbers.constructor as new (length: number) => Numbers)(numbers.length * 8);
  larger.set(numbers);
  return larger;
};

/**
 * Remembers the contents of a value, to notice a change later. It runs around every `draw`, so it writes to flat lists
 * that it reuses, at nine bytes a number, where a deep copy would allocate the whole state again.
 */
export class Snapshot {
  /** About how many values were taken. */
  size = 0;
  /** Whether a NaN was among them. Typed arrays are searched only if `searchesArrays` is set. */
  hasNaN = false;
  searchesArrays = false;
  #kinds = new Uint8Array(64);
  #numbers = new Float64Array(64);
  readonly #others: unknown[] = [];
  readonly #buffers: Buffer[] = [];
  /** How far a pass has got in each of those four. */
  #kind = 0;
  #number = 0;
  #other = 0;
  #buffer = 0;
  #isTaking = false;
  /** The objects that a pass has reached. It is emptied afterwards, but keeps its room. */
  readonly #queue: (object | undefined)[] = [];
  #queued = 0;
  /** For each object in the queue, the place of the one that holds it and its key there. Kept only to name a change. */
  #origins: [place: number, key: Key][] | undefined;
  #place = 0;

  #skipped: Skipped | undefined;

  /** Objects in `skipped` count as empty. */
  take(value: unknown, skipped?: Skipped): this {
    this.#skipped = skipped;
    [this.#isTaking, this.hasNaN, this.size] = [true, false, 0];
    this.#pass(value, skipped);
    this.#isTaking = false;
    this.size += this.#kind;
    this.#queue.fill(undefined, 0, this.#queued);
    return this;
  }

  /** How `value` differs from what was taken. `name` starts the path. */
  change(value: unknown, name = "state", skipped = this.#skipped): Change | undefined {
    let change: Change | undefined;
    if (this.#pass(value, skipped) !== undefined) {
      const origins: [number, Key][] = [];
      this.#origins = origins;
      const key = this.#pass(value, skipped) ?? "";
      const places: number[] = [];
      for (let place = this.#place; place >= 0; place = origins[place][0]) places.unshift(place);
      const keys = [...places.map((place) => origins[place][1]), key].slice(1);
      const wasNull = this.#kinds[this.#kind - 1] === OTHER && this.#others[this.#other] === null;
      change = {
        path: keys.reduce<string>(childPath, name),
        chain: places.map((i) => this.#queue[i] as object),
        key,
        wasNull,
      };
    }
    this.#queue.fill(undefined, 0, this.#queued);
    this.#origins = undefined;
    return change;
  }

  /** Takes or compares, nearest first. It stops at a difference, and returns its key in the object at `#place`. */
  #pass(root: unknown, skipped: Skipped | undefined): Key | undefined {
    const seen = new Set<object>();
    /** The names of the record before. Most records have the same, which then need not be stored. */
    const names: string[] = [];
    this.#kind = this.#number = this.#other = this.#buffer = this.#queued = 0;
    this.#place = -1;
    if (!this.#matches(root, "")) return "";
    for (let place = 0; place < this.#queued; place++) {
      const object = this.#queue[place] as object;
      this.#place = place;
      if (seen.has(object) || skipped?.has(object)) continue;
      const view = viewOf(object);
      const queued = this.#queued;
      let count = 0;
      if (Array.isArray(view)) {
        if (!this.#matches(view.length, "")) return "length";
        for (; count < view.length; count++) if (!this.#matches(view[count], count)) return count;
      } else if (ArrayBuffer.isView(view)) {
        count = Infinity;
        const key = this.#changedNumber(view);
        if (key !== undefined) return key;
      } else {
        for (const name in view) {
          // biome-ignore lint/suspicious/noPrototypeBuiltins: V8 makes this spelling free inside a for-in loop
          if (!Object.prototype.hasOwnProperty.call(view, name)) continue;
          if (names[count] !== name && !(this.#matchesKind(NAME) && this.#matchesOther(name))) return name;
          names[count++] = name;
          if (!this.#matches((view as Record<string, unknown>)[name], name)) return name;
        }
        if (!this.#matchesKind(END)) return "(a deleted property)";
      }
      if (count > SMALL || this.#queued > queued) seen.add(object);
    }
    return undefined;
  }

  #matches(value: unknown, key: Key): boolean {
    if (typeof value === "number") {
      if (!this.#matchesKind(NUMBER)) return false;
      if (!this.#isTaking) return Object.is(this.#numbers[this.#number++], value);
      if (this.#number === this.#numbers.length) this.#numbers = grown(this.#numbers);
      if (Number.isNaN(value)) this.hasNaN = true;
      this.#numbers[this.#number++] = value;
      return true;
    }
    if (typeof value === "function") return this.#matchesKind(FUNCTION);
    if (!isObject(value)) return this.#matchesKind(OTHER) && this.#matchesOther(value);
    this.#queue[this.#queued++] = value;
    this.#origins?.push([this.#place, key]);
    return this.#matchesKind(OBJECT);
  }

  #matchesKind(kind: number): boolean {
    if (!this.#isTaking) return this.#kinds[this.#kind++] === kind;
    if (this.#kind === this.#kinds.length) this.#kinds = grown(this.#kinds);
    this.#kinds[this.#kind++] = kind;
    return true;
  }

  #matchesOther(value: unknown): boolean {
    if (this.#isTaking) this.#others[this.#other] = value;
    else if (this.#others[this.#other] !== value) return false;
    this.#other++;
    return true;
  }

  #changedNumber(numbers: NumberArray): Key | undefined {
    const bytes = bytesOf(numbers);
    if (!this.#matches(bytes.length, "") || !this.#matches(-numbers.length - 1, "")) return "length";
    const slot = this.#buffer++;
    if (this.#isTaking) {
      // With room to spare, since the part of a kit object that is in use grows and shrinks.
      if (!(this.#buffers[slot]?.length >= bytes.length))
        this.#buffers[slot] = Buffer.allocUnsafeSlow(Math.ceil(bytes.length * 1.125));
      this.#buffers[slot].set(bytes);
      this.size += bytes.length / BYTES_A_VALUE;
      this.hasNaN ||= this.searchesArrays && numbers.includes(NaN);
      return undefined;
    }
    const before = this.#buffers[slot];
    if (before && bytes.compare(before, 0, Math.min(before.length, bytes.length)) === 0) return undefined;
    return Math.floor(bytes.findIndex((byte, offset) => byte !== before?.[offset]) / numbers.BYTES_PER_ELEMENT);
  }
}
