import { childPath, contentsOf, isObject } from "./view.js";

/** Visits each object of a state once, nearest first. It keeps a queue, as a long linked list would overflow the stack. */
export class Walk {
  /** Each object that has been reached, with its place in the order. */
  readonly #order = new Map<object, number>();
  /** By that place: the object through which it was first reached, and its name or position there. */
  readonly #parents: (object | undefined)[] = [undefined];
  readonly #keys: (string | number)[] = [""];

  constructor(state: unknown) {
    if (isObject(state)) this.reach(state);
  }

  /** Queues an object unless it has been reached before, and returns its place in the order. */
  reach(object: object): number {
    const place = this.#order.get(object) ?? this.#order.size;
    if (place === this.#order.size) this.#order.set(object, place);
    return place;
  }

  has(object: object): boolean {
    return this.#order.has(object);
  }

  /** The queue alone, for a caller that reaches the children itself and needs no paths. */
  reached(): Iterable<object> {
    return this.#order.keys();
  }

  *[Symbol.iterator](): Generator<object> {
    for (const object of this.#order.keys()) {
      yield object;
      const contents = contentsOf(object);
      if ("numbers" in contents) continue;
      contents.children.forEach((child, index) => {
        if (!isObject(child) || this.reach(child) < this.#keys.length) return;
        this.#parents.push(object);
        this.#keys.push(contents.names?.[index] ?? index);
      });
    }
  }

  /** The objects from the state itself down to one that has been reached. */
  chainTo(object: object): object[] {
    const chain: object[] = [];
    for (let link: object | undefined = object; link; link = this.#parents[this.reach(link)]) chain.push(link);
    return chain.reverse();
  }

  pathTo(object: object): string {
    const keys = this.chainTo(object).map((link) => this.#keys[this.reach(link)]);
    return keys.slice(1).reduce<string>(childPath, "state");
  }
}
