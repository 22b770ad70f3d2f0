// Pages add methods to `CanvasRenderingContext2D.prototype`, and replace some: many have a `roundRect` of their own.
// The real prototype is shared with every other run on this thread, so each page gets one that stands in front of it.

type Method = (...values: unknown[]) => unknown;
type Context = Record<string, Method>;

/** A page replaces methods as it starts, and may go on to make a canvas in every frame. */
const MOST_FOLLOWED = 64;

const adopted = new WeakSet<object>();
const followed: Context[] = [];
const replacements: Context = {};
/** The methods that a context had before they were replaced. */
const originals = new WeakMap<object, Context>();

class CanvasRenderingContext2D {}

/** Our contexts have their methods as their own properties, which a prototype's cannot hide. */
function applyReplacements(ctx: Context): void {
  for (const [name, value] of Object.entries(replacements)) {
    originals.set(ctx, { [name]: ctx[name], ...originals.get(ctx) });
    Object.defineProperty(ctx, name, { value, writable: true, configurable: true });
  }
}

export function installContext(): void {
  const shared = globalThis.CanvasRenderingContext2D.prototype;
  const { prototype } = CanvasRenderingContext2D;
  Object.setPrototypeOf(prototype, shared);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(shared))) {
    if (typeof value !== "function" || name === "constructor") continue;
    function original(this: Context, ...values: unknown[]): unknown {
      return (originals.get(this)?.[name] ?? this[name]).apply(this, values);
    }
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return this === prototype ? (replacements[name] ?? original) : value;
      },
      set(method: Method) {
        if (this !== prototype)
          Object.defineProperty(this, name, { value: method, writable: true, configurable: true });
        else {
          replacements[name] = method;
          followed.forEach(applyReplacements);
        }
      },
    });
  }
  Object.assign(globalThis, { CanvasRenderingContext2D });
}

/** Whether a canvas has been asked for its 2D context. */
export const isAdopted = (canvas: object): boolean => adopted.has(canvas);

/** Makes a canvas's context one of this page's. */
export function adoptContext<Kind extends object>(canvas: object, ctx: Kind): Kind {
  if (adopted.has(canvas)) return ctx;
  adopted.add(canvas);
  applyReplacements(Object.setPrototypeOf(ctx, CanvasRenderingContext2D.prototype));
  if (followed.length < MOST_FOLLOWED) followed.push(ctx as Context);
  return ctx;
}
