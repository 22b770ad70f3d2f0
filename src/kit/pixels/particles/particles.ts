import { stateView } from "../../../sim/state/view.js";
import { type Color, toColor } from "../color.js";

/** The most particles in one batch. */
const MAX_CAPACITY = 16_000_000;

const OWN_ARRAYS = ["x", "y", "previousX", "previousY"];
/** What a particle has where `add` is not told. Other fields start at 0. */
const DEFAULTS: Record<string, number> = { size: 1, color: 0xffffff, opacity: 1 };

/** The values of a new particle. */
export type ParticleValues<Field extends string> = { x: number; y: number } & {
  [Name in Field]?: Name extends "color" ? Color : number;
};

/** A pool of particles, with one array for each field, whose first `count` entries are alive. */
export type Particles<Field extends string = never> = ParticlePool<Field> & { readonly [Name in Field]: Float64Array };

/** The part of `Particles` that is the same whatever its fields. */
export class ParticlePool<Field extends string> {
  count = 0;
  readonly capacity: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** Where each particle was when `remember` was last called. */
  readonly previousX: Float64Array;
  readonly previousY: Float64Array;
  readonly #fields: readonly Field[];
  /** The arrays of `#fields`, in order. */
  readonly #arrays: Float64Array[];

  constructor(capacity: number, fields: readonly Field[]) {
    if (!Number.isInteger(capacity) || capacity < 0 || capacity > MAX_CAPACITY) {
      throw new RangeError(`a pool holds a whole number of particles, up to ${MAX_CAPACITY}, not ${capacity}`);
    }
    this.capacity = capacity;
    [this.x, this.y, this.previousX, this.previousY] = OWN_ARRAYS.map(() => new Float64Array(capacity));
    this.#fields = [...fields];
    this.#arrays = fields.map((name) => {
      if (name in this) throw new RangeError(`particles already have "${name}"; give the field another name`);
      const array = new Float64Array(capacity);
      Object.assign(this, { [name]: array });
      return array;
    });
  }

  /** Adds a particle and returns its index, or -1 if the pool is full. */
  add(values: ParticleValues<Field>): number {
    if (this.count === this.capacity) return -1;
    const index = this.count++;
    this.place(index, values.x, values.y);
    this.#fields.forEach((name, field) => {
      const value = (values[name] as Color | undefined) ?? DEFAULTS[name] ?? 0;
      this.#arrays[field][index] = typeof value === "string" ? toColor(value) : value;
    });
    return index;
  }

  /** Removes a particle by moving the last one to its index. To remove while looping, count down. */
  remove(index: number): void {
    if (!(index >= 0 && index < this.count)) throw new RangeError(`there is no particle ${index} among ${this.count}`);
    const last = --this.count;
    for (const array of [this.x, this.y, this.previousX, this.previousY, ...this.#arrays]) array[index] = array[last];
  }

  /** Puts a particle somewhere without travelling there, so that no frame shows it on the way: a wrap or a respawn. */
  place(index: number, x: number, y: number): void {
    this.x[index] = this.previousX[index] = x;
    this.y[index] = this.previousY[index] = y;
  }

  /** Notes where every particle is, for drawing between steps. Call it at the start of a step. */
  remember(): void {
    this.previousX.set(this.x.subarray(0, this.count));
    this.previousY.set(this.y.subarray(0, this.count));
  }

  [stateView](): { count: number } & Record<"x" | "y" | Field, Float64Array> {
    const alive = (array: Float64Array) => array.subarray(0, this.count);
    const fields = this.#fields.map((name, field) => [name, alive(this.#arrays[field])]);
    return { count: this.count, x: alive(this.x), y: alive(this.y), ...Object.fromEntries(fields) };
  }
}

/**
 * An empty pool for up to `capacity` particles, each with `x`, `y` and the named fields. `drawParticles` reads the
 * fields `size`, `color`, `opacity` and `sprite`; any others, such as `vx` or `life`, are the scene's own.
 */
export function createParticles<const Field extends string = never>(
  capacity: number,
  fields: readonly Field[] = [],
): Particles<Field> {
  return new ParticlePool(capacity, fields) as Particles<Field>;
}
