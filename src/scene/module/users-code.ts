import { types } from "node:util";
import type { OwnCode, Variables } from "../../sim/host.js";
import type { Scene } from "../../sim/scene.js";
import { isObject, kindOf, stateView } from "../../sim/state/view.js";
import { type Scope, scopesOf } from "./scopes.js";

// These patterns read code as esbuild prints it, where no inner variable has the name of an outer one.
const VARIABLE = /(?<![\w$#]|[^.]\.)[A-Za-z_$][\w$]*(?![\w$:])/g;
const MEMBER = /(?<=\.)[A-Za-z_$][\w$]*/g;
/** `a = `, `a.x = `, `a[i] ??= `, `a.set(` and a timeline's `a.seek(`, but not `a += `. */
const ASSIGNED =
  /(?<![\w$.])([\w$]+)(?:\.[\w$]+|\[[^\]]*\])*(?: (?:\?\?|\|\|)?= |\.(?:set|copy|fill|clear|seek|progress)\w*\()/g;

/** Methods are looked for in this many objects, and in this many members of each: the rest are more of the same. */
const [MOST_OBJECTS, MOST_MEMBERS] = [500, 64];
/** An object with so many of a package's functions is one of its namespaces, such as matter-js's `Engine`. */
const NAMESPACE_FUNCTIONS = 3;
/** A scope with more variables than this is a whole package's, and not one closure's. */
const SMALL_SCOPE = 12;

const textOf = (value: object): string => Function.prototype.toString.call(value);
const isFunction = (value: unknown): value is object => typeof value === "function";
/** Without calling a getter. */
const membersOf = (object: object): [name: string, value: unknown][] =>
  Array.isArray(object) || ArrayBuffer.isView(object)
    ? Array.from(Array.prototype.slice.call(object, 0, MOST_MEMBERS), (item) => ["", item])
    : Object.getOwnPropertyNames(object)
        .slice(0, MOST_MEMBERS)
        .map((name) => {
          const { value, get } = Object.getOwnPropertyDescriptor(object, name) ?? {};
          return [name, get ?? value];
        });

/** Tells the user's functions from those of packages, and follows them to the variables that they use. */
export class UsersCode implements OwnCode {
  readonly #text: string;
  readonly #global: Scope;
  readonly #givenGlobals: Set<string>;
  readonly #known = new WeakMap<object, boolean>();

  /** `text` is the user's part of the bundle. It must not have run yet. */
  constructor(text: string, global: Scope) {
    this.#text = text;
    this.#global = global;
    this.#givenGlobals = new Set(Object.getOwnPropertyNames(global));
  }

  readonly isOwn = (value: unknown): value is object => {
    if (!isFunction(value)) return false;
    if (!this.#known.has(value)) this.#known.set(value, this.#text.includes(textOf(value)));
    return this.#known.get(value) as boolean;
  };

  isOfPackage(object: object): boolean {
    const isTheirs = (value: unknown) =>
      isObject(value) ? this.#isPackageInstance(value) : isFunction(value) && !this.isOwn(value);
    return this.#isPackageInstance(object) || (!Array.isArray(object) && Object.values(object).some(isTheirs));
  }

  #isPackageInstance(object: object): boolean {
    if (types.isProxy(object)) return true;
    const prototype = Object.getPrototypeOf(object);
    if (!prototype || !Object.getPrototypeOf(prototype) || stateView in object) return false;
    const isBuiltIn = Array.isArray(object) || ArrayBuffer.isView(object) || /^(Map|Set|Date)$/.test(kindOf(object));
    return !isBuiltIn && !this.isOwn(prototype.constructor);
  }

  variablesOfDraw(scenes: Iterable<Scene>, holders: unknown[]): Variables {
    const isNamespace = (object: object) =>
      membersOf(object).filter(([, value]) => isFunction(value) && !this.isOwn(value)).length >= NAMESPACE_FUNCTIONS;
    const added = Object.keys(this.#global).filter((name) => !this.#givenGlobals.has(name));
    const globals = Object.fromEntries(added.map((name) => [name, this.#global[name]]));
    const search = new VariableSearch(this.isOwn, isNamespace, globals);
    for (const holder of holders) search.findMethods(holder);
    for (const scene of scenes) {
      if (!this.isOwn(scene.draw)) continue;
      if (/\bthis\b/.test(textOf(scene.draw))) search.add("this", scene);
      search.follow(scene.draw);
    }
    return search.finish();
  }
}

/** Follows functions by the names that their text mentions. It may find too much, since a method is known by its name. */
class VariableSearch {
  readonly #found: Variables = { values: new Map(), assigned: new Set(), usesPrivateFields: false };
  readonly #visited = new Set<object>();
  /** Instances of one function differ only in their closures, so a few stand for all. */
  readonly #instances = new Map<string, number>();
  /** The names that follow a dot. The empty one stands for the items of a list. */
  readonly #members = new Set([""]);
  #methods: [name: string, method: object][] = [];

  constructor(
    readonly isOwn: (value: unknown) => value is object,
    readonly isNamespace: (object: object) => boolean,
    readonly globals: Scope,
  ) {}

  finish(): Variables {
    for (;;) {
      const called = this.#methods.filter(([name]) => this.#members.has(name));
      if (called.length === 0) return this.#found;
      this.#methods = this.#methods.filter(([name]) => !this.#members.has(name));
      for (const [, method] of called) this.follow(method);
    }
  }

  /** `known` are the scopes around the function's declaration, which saves asking for them. */
  follow(closure: object, known?: Scope[]): void {
    let text = textOf(closure);
    const instances = this.#instances.get(text) ?? 0;
    if (this.#visited.has(closure) || instances > 3) return;
    this.#visited.add(closure);
    this.#instances.set(text, instances + 1);
    const { prototype } = closure as { prototype?: object };
    for (const owner of prototype ? [closure, prototype] : []) {
      for (const [name, method] of membersOf(owner)) {
        if (name === "constructor" || !this.isOwn(method)) continue;
        // A class's text holds its methods, which count only if they are called.
        text = text.replace(textOf(method), "");
        this.#methods.push([name, method]);
      }
    }
    for (const member of text.match(MEMBER) ?? []) this.#members.add(member);
    for (const [, name] of text.matchAll(ASSIGNED)) this.#found.assigned.add(name);
    this.#found.usesPrivateFields ||=
      /\.#[\w$.[\]]+(\+\+|--| [-+*/|&?]*= |\.(push|set|add)\()/.test(text) && !prototype;

    const scopes = [...(known ?? scopesOf(closure)), this.globals];
    const globalNames = /\bglobal(This)?\b/.test(text) ? Object.keys(this.globals) : [];
    for (const name of new Set([...(text.match(VARIABLE) ?? []), ...globalNames])) {
      const depth = scopes.findIndex((scope) => Object.hasOwn(scope, name));
      if (depth < 0 || /^(import_|__)/.test(name)) continue;
      const value = scopes[depth][name];
      if (this.isOwn(value)) this.follow(value, Reflect.get(value, "name") === name ? scopes.slice(depth) : undefined);
      // esbuild calls a class `_Ball` inside itself.
      this.add(isFunction(value) ? name.replace(/^_/, "") : name, value);
    }
  }

  add(name: string, value: unknown): void {
    const data = isFunction(value) ? this.#dataOf(name, value) : value;
    if (isFunction(value) && (!isObject(data) || Object.keys(data).length === 0)) return;
    if (isObject(value) && (types.isProxy(value) || this.isNamespace(value))) return;
    const { values } = this.#found;
    if (!values.has(name)) values.set(name, data);
    this.findMethods(data);
  }

  /** What a function can keep: a class its static fields, and one that a package made its closure, as a random stream does. */
  #dataOf(name: string, closure: object): object | undefined {
    if (this.isOwn(closure)) return { ...closure };
    // One that has the variable's name was declared, not made, unless it is one of our random streams.
    if (Reflect.get(closure, "name") === name && !Object.hasOwn(closure, "gaussian")) return undefined;
    const [innermost] = scopesOf(closure);
    return innermost && Object.keys(innermost).length <= SMALL_SCOPE ? { ...innermost } : undefined;
  }

  findMethods(root: unknown): void {
    const queue = [root];
    for (const object of queue) {
      if (!isObject(object) || types.isProxy(object) || this.#visited.has(object)) continue;
      this.#visited.add(object);
      const prototype = Object.getPrototypeOf(object);
      if (this.isOwn(prototype?.constructor)) queue.push(prototype);
      const items = /^(Map|Set)$/.test(kindOf(object)) ? (object as Set<unknown>).values() : undefined;
      const first = items && Array.from({ length: MOST_MEMBERS }, () => items.next().value);
      for (const [name, value] of membersOf(first ?? object)) {
        if (this.isOwn(value) && name !== "constructor") this.#methods.push([name, value]);
        else if (isObject(value) && queue.length < MOST_OBJECTS) queue.push(value);
      }
    }
  }
}
